/**
 * A ref that centres the current link in its row. `scrollIntoView` would also move the place that
 * Tab starts from.
 */
export function reveal(link: HTMLElement | null): void {
  const row = link?.parentElement;
  if (!link || !row) return;
  const offsetPx = link.getBoundingClientRect().left - row.getBoundingClientRect().left;
  row.scrollLeft += offsetPx - (row.clientWidth - link.offsetWidth) / 2;
}
