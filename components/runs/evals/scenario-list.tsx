import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { SavedScenario } from "@/lib/db/types";
import { DeleteButton } from "./delete-button";

type Listed = Omit<SavedScenario, "text">;

const FILE = "/api/console/evals/scenarios";

const COLUMNS: Column<Listed>[] = [
  { head: "Name", cell: ({ name }) => <p className="min-w-48 font-medium">{name}</p> },
  { head: "By", cell: ({ author }) => <span className="whitespace-nowrap">{author}</span> },
  { head: "Saved", cell: ({ createdAt }) => <Time at={createdAt} /> },
  {
    head: "Actions",
    numeric: true,
    cell: ({ id, name }) => (
      <>
        <a
          href={`${FILE}?id=${id}`}
          aria-label={`Download ${name}`}
          className={buttonClass({ size: "small", variant: "quiet" })}
        >
          Download
        </a>
        <DeleteButton kind="scenario" id={id} name={name} />
      </>
    ),
  },
];

export function ScenarioList({ scenarios }: { scenarios: Listed[] }): ReactNode {
  if (scenarios.length === 0) {
    return (
      <Card title="Saved scenarios" flush>
        <Empty title="No scenario is saved">
          Open any run and choose Save as scenario. Personal details are replaced first.
        </Empty>
      </Card>
    );
  }
  const downloadAll = (
    <a href={FILE} className={buttonClass({ size: "small" })}>
      Download all
    </a>
  );
  return (
    <Card title="Saved scenarios" flush actions={downloadAll}>
      <Table label="List of scenarios" columns={COLUMNS} rows={scenarios} rowKey={({ id }) => id} />
    </Card>
  );
}
