// Reading a draft: who is in it, and in which place. Nothing here changes it or scores it.
//
// `order` lists the places from the best down, each as {id, tied}. With no id it is someone
// unnamed, and `tied` shares the place above. The numbers follow from the order and the way of
// tapping, so a late arrival or a removed name never leaves them wrong.
import { ordinal } from "./words.js";

const TOP_TEN = 10;

export const isUpward = (draft) => draft.way !== "down" && !draft.complete;
export const slotOf = (draft, id) => draft.order.findIndex((slot) => slot.id === id);
export const extrasOf = (draft, id) => ({ knockouts: 0, guest: false, bonuses: [], ...draft.extras[id] });

// Everyone who played: the placed, then the rest. A correction starts from the result alone.
export function named(draft, night) {
  const rest = [...(draft.correcting ? [] : night.seated), ...draft.also];
  const placed = draft.order.flatMap((slot) => slot.id ?? []);
  return [...new Set([...placed, ...rest.filter((id) => !draft.removed.includes(id))])];
}

export function fewestHeads(draft, night) {
  return named(draft, night).length + draft.order.filter((slot) => !slot.id).length;
}

export function heads(draft, night) {
  const worst = draft.order.length && firstPlace(draft, night) + draft.order.length - 1;
  return draft.heads ?? Math.max(fewestHeads(draft, night), worst);
}

// The place that tapping upward starts from, or 0 if the head count must be given first.
export function lastPlace(draft, night) {
  const known = draft.heads ?? (night.seated.length ? fewestHeads(draft, night) : 0);
  return draft.way === "tenth" ? Math.min(TOP_TEN, known || TOP_TEN) : known;
}

function firstPlace(draft, night) {
  return isUpward(draft) ? Math.max(1, lastPlace(draft, night) - draft.order.length + 1) : 1;
}

export function nextPlace(draft, night) {
  return isUpward(draft) ? lastPlace(draft, night) - draft.order.length : draft.order.length + 1;
}

// Each of `order` with its place, and its label: "3rd", or "=3rd" in a tie.
export function placings(draft, night) {
  const first = firstPlace(draft, night);
  const shares = (at) => Boolean(draft.order[at]?.tied && draft.order[at].id && draft.order[at - 1]?.id);
  let place;
  return draft.order.map(({ id }, at) => {
    if (!shares(at)) place = first + at;
    return { id, place, label: (shares(at) || shares(at + 1) ? "=" : "") + ordinal(place) };
  });
}

// The placings, then those who played with no place.
export function rows(draft, night) {
  const unplaced = named(draft, night).filter((id) => slotOf(draft, id) < 0);
  return [...placings(draft, night), ...unplaced.map((id) => ({ id, place: null, label: "" }))];
}

// The `order` for lines that have places. A gap went to someone unnamed.
export function orderOf(lines) {
  const order = [];
  let above;
  for (const { id, place } of lines.filter((line) => line.place)) {
    while (place !== above && order.length < place - 1) order.push({ id: null, tied: false });
    order.push({ id, tied: place === above });
    above = place;
  }
  return order;
}
