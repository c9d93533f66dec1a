// Puts Refund Desk's chat on a shop's page. docs/chat.md says how to use it.
(() => {
  const script = document.currentScript;
  if (!script) return;
  // A site that swaps its pages without loading them runs the tag again.
  if (window.RefundDesk) return void window.RefundDesk.refresh?.();
  const TOKEN_TIMEOUT_MS = 10_000;
  const JWT = /^[\w-]+\.[\w-]+\.[\w-]*$/;
  const deskOrigin = new URL(script.src).origin;
  let { tokenUrl } = script.dataset;
  const { locale } = script.dataset;
  const [load] = performance.getEntriesByType("navigation");
  // A page that Back took from the browser's cache may hold the last visitor's token.
  const isOldCopy = load?.type === "back_forward" && load.transferSize === 0;
  let token = (!isOldCopy && script.dataset.token) || null;
  let customerId = "";
  let hasLostFocus = false;
  let isReady = false;
  let isOpen = false;
  let wasOpened = false;
  let button = null;
  // Back can bring an old page out of the site's own cache, with the last visitor's token in it.
  const writtenTokens = new Set([script.dataset.token].filter(Boolean));
  // Counts identities, so that a slow answer about the last visitor cannot sign them in again.
  let identities = 0;

  const style = new CSSStyleSheet();
  style.replaceSync(`
    :host { all: initial !important; display: contents !important; }
    :host::before, :host::after { content: none !important; }
    @media print { button, iframe { display: none !important; } }
    [hidden] { display: none !important; }
    button, iframe { position: fixed; z-index: 2147483000; right: 20px; border: 0; box-shadow: 0 6px 28px rgb(0 0 0 / 0.28); }
    button { bottom: 20px; width: 56px; height: 56px; border-radius: 50%; cursor: pointer; display: grid; place-items: center; }
    span { position: absolute; top: -4px; right: -4px; box-sizing: border-box; min-width: 22px; padding: 0 5px; border: 2px solid white; border-radius: 11px; background: #b3231a; color: white; font: 600 12px/18px system-ui, sans-serif; }
    button:focus-visible { outline: 3px solid Highlight; outline-offset: 2px; }
    iframe { bottom: 88px; width: 400px; max-width: 100vw; height: min(700px, calc(100dvh - 108px)); border-radius: 16px; background: Canvas; }
    @media (max-width: 480px), (max-height: 480px) {
      iframe { z-index: 2147483001; inset: 0; width: 100vw; height: 100dvh; border-radius: 0; }
    }`);

  function svg(name, attributes) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    return element;
  }

  const shape = svg("path", {
    fill: "none",
    stroke: "currentColor",
    "stroke-width": "2",
    "stroke-linejoin": "round",
  });
  const icon = svg("svg", {
    viewBox: "0 0 24 24",
    width: "26",
    height: "26",
    "aria-hidden": "true",
  });
  const launcher = Object.assign(document.createElement("button"), {
    type: "button",
    hidden: true,
  });
  const frame = Object.assign(document.createElement("iframe"), {
    src: `${deskOrigin}/widget${locale ? `?lang=${encodeURIComponent(locale)}` : ""}`,
    title: "Support chat",
    hidden: true,
  });
  const badge = Object.assign(document.createElement("span"), { hidden: true });
  // Not a div, which themes style and scripts tidy away.
  const host = document.createElement("refund-desk-chat");
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [style];
  icon.append(shape);
  launcher.append(icon, badge);
  root.append(launcher, frame);

  function tell(message) {
    if (isReady) frame.contentWindow?.postMessage(message, deskOrigin);
  }

  function identify(next) {
    identities += 1;
    token = next || null;
    tell({ type: "identity", token, onlyForAnswers: Boolean(tokenUrl) && !wasOpened });
  }

  /**
   * With no route to ask, the site's tabs tell each other who was seen last. Passing an id records
   * it.
   */
  function lastVisitor(seenId) {
    try {
      if (seenId !== undefined) localStorage.setItem("refund-desk-visitor", seenId);
      return localStorage.getItem("refund-desk-visitor");
    } catch {
      // Storage is blocked, so nobody can be vouched for.
      return null;
    }
  }

  /** The token, or "" for a visitor who is signed out. Throws when the route cannot say which. */
  async function askRoute() {
    const request = { cache: "no-store", signal: AbortSignal.timeout(TOKEN_TIMEOUT_MS) };
    const response = await fetch(tokenUrl, request).catch(() =>
      // A redirect to a login page on another origin fails like a broken line.
      fetch(tokenUrl, { ...request, redirect: "manual" }),
    );
    const { status } = response;
    if (status >= 500 || status === 408 || status === 429) throw new Error(`Answered ${status}`);
    const text = response.ok ? (await response.text()).trim() : "";
    // The desk says what is wrong with a short answer that was meant as a token.
    const isPage = response.redirected || text.startsWith("<") || text.length > 4000;
    return isPage && !JWT.test(text) ? "" : text;
  }

  async function fetchIdentity() {
    tell({ type: "checking" });
    if (!tokenUrl) return identify(customerId && lastVisitor() !== customerId ? null : token);
    const asked = ++identities;
    const fetched = await askRoute().catch(() => null);
    if (asked !== identities) return;
    if (fetched === null) tell({ type: "unreachable" });
    else identify(fetched);
  }

  /** The frame hides the chat whenever the page goes out of sight, and waits for this. */
  function askAgain() {
    hasLostFocus = false;
    if (isReady && !document.hidden) void fetchIdentity();
  }

  /**
   * Covers a second window beside this one. Focus that only moves between the page and the frame
   * does not count.
   */
  function followFocus({ type }) {
    if (type === "focus" && hasLostFocus) askAgain();
    if (type === "blur")
      setTimeout(() => {
        hasLostFocus = !document.hasFocus();
      });
  }

  function draw() {
    frame.hidden = !(isReady && isOpen);
    launcher.hidden = !(isReady && button);
    if (!button) return;
    const { words, unread } = button;
    const closedLabel = unread > 0 ? `${words.open} (${words.unread})` : words.open;
    launcher.setAttribute("aria-label", isOpen ? words.close : closedLabel);
    launcher.lang = button.locale;
    frame.title = words.title;
    badge.hidden = isOpen || unread === 0;
    badge.textContent = unread > 9 ? "9+" : String(unread || "");
    launcher.setAttribute("aria-expanded", String(isOpen));
    shape.setAttribute("d", isOpen ? "M5 9l7 7 7-7" : "M4 4h16v12H9l-5 4z");
  }

  function setOpen(next) {
    isOpen = next;
    wasOpened ||= next;
    draw();
    if (!isReady) return;
    // Asked at each opening, in case someone else has signed in to the shop since.
    if (isOpen && tokenUrl) void fetchIdentity();
    tell({ type: isOpen ? "open" : "closed" });
    (isOpen ? frame : launcher).focus();
  }

  window.addEventListener("message", ({ source, origin, data }) => {
    if (source !== frame.contentWindow || origin !== deskOrigin) return;
    if (data.type === "close") setOpen(false);
    if (data.type === "expired") void fetchIdentity();
    if (data.type === "focus" || data.type === "blur") followFocus(data);
    if (data.type === "button") {
      button = data;
      draw();
    }
    if (data.type === "visitor") {
      customerId = data.customerId;
      if (customerId && !tokenUrl) lastVisitor(customerId);
    }
    if (data.type !== "ready") return;
    isReady = true;
    Object.assign(launcher.style, { background: data.brand.colour, color: data.brand.ink });
    // A token in the page is short-lived, so it is handed over before anyone opens the chat.
    if (token || !tokenUrl) identify(token);
    else if (!isOpen) void fetchIdentity();
    if (!token && !tokenUrl && !isOldCopy) lastVisitor("");
    if (isOpen) setOpen(true);
    else draw();
  });

  document.addEventListener("visibilitychange", askAgain);
  window.addEventListener("focus", followFocus);
  window.addEventListener("blur", followFocus);
  window.addEventListener("pagehide", () => {
    // Whoever comes Back to this page has not been vouched for.
    identities += 1;
    token = null;
  });
  window.addEventListener("pageshow", ({ persisted }) => persisted && askAgain());
  window.addEventListener("popstate", askAgain);

  /** The site's own word on who is there. */
  function announce(next) {
    if (next !== token) customerId = "";
    if (!next && !tokenUrl) lastVisitor("");
    identify(next);
  }

  /** Beside the body, so that the chat and its draft outlive a swap of the page. */
  function mount() {
    if (host.isConnected) return;
    isReady = false;
    draw();
    document.documentElement.append(host);
  }

  /** After a swap, someone else may be signed in. The tag that is now in the page says who. */
  function refresh() {
    mount();
    const tag = [...document.scripts].findLast(({ src }) => src === script.src);
    const written = tag?.dataset.token;
    tokenUrl = tag?.dataset.tokenUrl ?? tokenUrl;
    if (tokenUrl) return askAgain();
    if (written && !writtenTokens.has(written)) {
      writtenTokens.add(written);
      announce(written);
    } else if (!written && writtenTokens.has(token)) announce(null);
  }

  function start() {
    mount();
    let { body } = document;
    const watcher = new MutationObserver(() => {
      if (!document.documentElement || (document.body === body && host.isConnected)) return;
      body = document.body;
      watcher.observe(document.documentElement, { childList: true });
      refresh();
    });
    watcher.observe(document, { childList: true });
    watcher.observe(document.documentElement, { childList: true });
  }

  launcher.addEventListener("click", () => setOpen(!isOpen));
  window.RefundDesk = {
    open: () => setOpen(true),
    close: () => setOpen(false),
    identify: announce,
    signOut: () => announce(null),
    refresh,
  };
  if (document.body) start();
  else document.addEventListener("DOMContentLoaded", start);
})();
