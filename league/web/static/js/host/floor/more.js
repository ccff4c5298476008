// The links under More are the server's, and depend on how far the game has got.
import { urls } from "./state.js";

const LINKS = ".floor-more nav";
let drawnFor;

export async function drawMore({ stage, tables, locked }) {
  const [before, now] = [drawnFor, `${stage} ${tables.size > 0} ${Boolean(locked)}`];
  drawnFor = now;
  if (before === undefined || before === now) return;
  const html = await fetch(urls.page).then((reply) => reply.text(), () => "");
  const links = new DOMParser().parseFromString(html, "text/html").querySelector(LINKS);
  if (drawnFor !== now) return;
  if (links) document.querySelector(LINKS).replaceWith(links);
  else drawnFor = before; // so that the next redraw tries again
}
