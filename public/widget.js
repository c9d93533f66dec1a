// Puts Refund Desk's chat on a shop's page. docs/chat.md says how to use it.
(() => {
  const script = document.currentScript;
  if (!script || window.RefundDesk) return;
  const deskOrigin = new URL(script.src).origin;
  const { tokenUrl } = script.dataset;
  const [load] = performance.getEntriesByType("navigation");
  // A page that Back took from the browser's cache may hold the last visitor's token.
  const isOldCopy = load?.type === "back_forward" && load.transferSize === 0;
  let token = (!isOldCopy && script.dataset.token) || null;
  let customerId = "";
  let hasLostFocus = false;
  let isReady = false;
  let isOpen = false;
  let shopName = "";
  // Counts identities, so that a slow answer about the last visitor cannot sign them in again.
  let identities = 0;

  const style = new CSSStyleSheet();
  style.replaceSync(`
    [hidden] { display: none !important; }
    button, iframe { position: fixed; z-index: 2147483000; right: 20px; border: 0; box-shadow: 0 6px 28px rgb(0 0 0 / 0.28); }
    button { bottom: 20px; width: 56px; height: 56px; border-radius: 50%; cursor: pointer; display: grid; place-items: center; }
    button:focus-visible { outline: 3px solid Highlight; outline-offset: 2px; }
    iframe { bottom: 88px; width: 400px; height: min(700px, calc(100dvh - 108px)); border-radius: 16px; background: Canvas; }
    @media (max-width: 480px), (max-height: 480px) {
      iframe { z-index: 2147483001; inset: 0; width: 100%; height: 100dvh; border-radius: 0; }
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
    src: `${deskOrigin}/widget`,
    title: "Support chat",
    hidden: true,
  });
  const host = document.createElement("div");
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [style];
  icon.append(shape);
  launcher.append(icon);
  root.append(launcher, frame);

  function tell(message) {
    if (isReady) frame.contentWindow.postMessage(message, deskOrigin);
  }

  function identify(next) {
    identities += 1;
    token = next || null;
    tell({ type: "identity", token });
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

  async function fetchIdentity() {
    tell({ type: "checking" });
    if (!tokenUrl) return identify(customerId && lastVisitor() !== customerId ? null : token);
    const asked = ++identities;
    const fetched = await fetch(tokenUrl, { cache: "no-store" })
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
    if (asked === identities) identify(fetched.trim());
  }

  /** The frame hides the chat whenever the page goes out of sight, and waits for this. */
  function askAgain() {
    hasLostFocus = false;
    if (isReady && !document.hidden && (isOpen || customerId || !tokenUrl)) void fetchIdentity();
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
    launcher.setAttribute("aria-label", isOpen ? "Close the chat" : `Chat with ${shopName}`);
    launcher.setAttribute("aria-expanded", String(isOpen));
    shape.setAttribute("d", isOpen ? "M5 9l7 7 7-7" : "M4 4h16v12H9l-5 4z");
  }

  function setOpen(next) {
    isOpen = next;
    draw();
    if (!isReady) return;
    if (isOpen) {
      // Asked at each opening, in case someone else has signed in to the shop since.
      if (tokenUrl) void fetchIdentity();
      tell({ type: "open" });
    }
    (isOpen ? frame : launcher).focus();
  }

  window.addEventListener("message", ({ source, origin, data }) => {
    if (source !== frame.contentWindow || origin !== deskOrigin) return;
    if (data.type === "close") setOpen(false);
    if (data.type === "expired") void fetchIdentity();
    if (data.type === "focus" || data.type === "blur") followFocus(data);
    if (data.type === "visitor") {
      customerId = data.customerId;
      if (customerId && !tokenUrl) lastVisitor(customerId);
    }
    if (data.type !== "ready") return;
    isReady = true;
    shopName = data.brand.name;
    Object.assign(launcher.style, { background: data.brand.colour, color: data.brand.ink });
    launcher.hidden = false;
    // A token in the page is short-lived, so it is handed over before anyone opens the chat.
    if (token || !tokenUrl) identify(token);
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

  /** The site's own word on who is there. */
  function announce(next) {
    if (next !== token) customerId = "";
    if (!next && !tokenUrl) lastVisitor("");
    identify(next);
  }

  launcher.addEventListener("click", () => setOpen(!isOpen));
  window.RefundDesk = {
    open: () => setOpen(true),
    close: () => setOpen(false),
    identify: announce,
    signOut: () => announce(null),
  };
  if (document.body) document.body.append(host);
  else document.addEventListener("DOMContentLoaded", () => document.body.append(host));
})();
