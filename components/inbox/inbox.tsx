"use client";

import { useSearchParams } from "next/navigation";
import { type ReactNode, useRef, useState } from "react";
import { Input } from "@/components/ui/fields";

import { Notice } from "@/components/ui/states";
import type { StaffActor } from "@/lib/domain/actor";
import { MAX_SEARCH_LENGTH, VIEWS } from "@/lib/views/inbox/views";
import { KeyButton } from "./key-button";
import { KeyHelp } from "./key-help";
import type { Place } from "./queries";
import { useKeyboard, useKeys } from "./use-keys";
import { ViewTabs } from "./view-tabs";
import { type Opening, Workspace } from "./workspace";

/**
 * After Back, the page that Next remembers can be older than the address, which follows every move.
 */
function openingFor(first: Opening, address: URLSearchParams): Opening {
  const view = VIEWS.find((one) => one === address.get("view")) ?? first.view;
  const q = address.get("q") ?? "";
  const caseId = address.get("case") ?? first.caseId;
  return view === first.view && q === first.q ? { ...first, caseId } : { view, q, caseId };
}

export function Inbox({ me, first }: { me: StaffActor; first: Opening }): ReactNode {
  const address = useSearchParams();
  const [{ opening, visit }, setOpened] = useState(() => ({
    opening: openingFor(first, address),
    visit: 0,
  }));
  const go = (place: Place): void =>
    setOpened({ opening: { ...place, caseId: null }, visit: visit + 1 });
  // The console's Inbox link starts afresh. Any other redraw of the page must not take the reader
  // from their case.
  const [drawn, setDrawn] = useState(first);
  if (drawn !== first) {
    setDrawn(first);
    if (address.size === 0) setOpened({ opening: first, visit: visit + 1 });
  }
  const [helping, setHelping] = useState(false);
  const searchField = useRef<HTMLInputElement>(null);
  const deadKey = useKeyboard();
  useKeys({ "?": () => setHelping(true), "/": () => searchField.current?.select() });

  const search = (
    <form
      className="min-w-0 flex-1"
      onSubmit={(event) => {
        event.preventDefault();
        go({ view: opening.view, q: searchField.current?.value.trim() ?? "" });
      }}
    >
      <Input
        ref={searchField}
        type="search"
        name="q"
        label="Search by name, email, postcode, order, refund id or words"
        hideLabel
        placeholder="Name, order, postcode or words"
        defaultValue={opening.q}
        maxLength={MAX_SEARCH_LENGTH}
        onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
      />
    </form>
  );
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <div className="flex shrink-0 items-center gap-2 border-b bg-surface px-3">
        <h1 className="font-semibold max-md:sr-only">Inbox</h1>
        <ViewTabs
          current={opening.q ? null : opening.view}
          onPick={(view) => go({ view, q: "" })}
        />
        <KeyButton
          shortcut="?"
          variant="quiet"
          size="small"
          className="max-md:hidden"
          onClick={() => setHelping(true)}
        >
          Keys
        </KeyButton>
      </div>
      <Workspace key={visit} opening={opening} me={me} search={search} />
      <div
        aria-live="assertive"
        className="pointer-events-none fixed inset-x-3 top-3 z-50 mx-auto max-w-md"
      >
        <Notice tone="warn" className="border shadow-lg">
          {deadKey}
        </Notice>
      </div>
      {helping && <KeyHelp onClose={() => setHelping(false)} />}
    </div>
  );
}
