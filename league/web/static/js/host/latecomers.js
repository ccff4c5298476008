// Those who have a seat but are not in the saved result, and so would earn nothing.
import { trouble } from "./connection.js";
import { byId, el, notice, settle } from "./dom.js";
import { change, include, reopenResult, storedDraft } from "./draft.js";
import { namer } from "./names.js";
import { setting, tonight } from "./night.js";
import { waitingResult } from "./outbox.js";
import { fewestHeads, named } from "./places.js";
import { work } from "./storage.js";

const ABSENT = `absent:${setting.id}`;
const MOST_NAMED = 3;

// The host has said that these did not play, so they are not brought up again.
export function rememberAbsent({ removed }) {
  if (removed.length) work.set(ABSENT, [...new Set([...(work.get(ABSENT) ?? []), ...removed])]);
}

function latecomers(night) {
  const [draft, sent] = [storedDraft(), waitingResult(setting.id)];
  let playing = night.result?.lines.map((line) => line.id);
  if (sent) playing = sent.draft.unread ? null : Object.keys(sent.draft.people);
  else if (draft) playing = draft.unread ? null : [...named(draft, night), ...draft.removed];
  const absent = work.get(ABSENT) ?? [];
  return playing ? night.seated.filter((id) => !playing.includes(id) && !absent.includes(id)) : [];
}

export function latecomersNotice(night) {
  const late = latecomers(night);
  if (!late.length) return null;
  const who = late.length > MOST_NAMED ? `${late.length} players` : late.map(namer(night, night.seated)).join(", ");
  const [is, earns] = late.length === 1 ? ["is", "earns"] : ["are", "earn"];
  const text = `${who} ${is} signed in but not in the result, so ${earns} nothing.`;
  if (night.locked) return notice("warn", `${text} If they played, tell the office.`);
  const onItsWay = waitingResult(setting.id) && !trouble;
  return notice("warn offer", el("span", {}, text), !onItsWay && el("button", { class: "button", onclick: add }, "Add to the result"));
}

function add() {
  const night = tonight();
  const late = latecomers(night);
  settle(byId("app"));
  location.hash = "#result";
  if (!storedDraft()) reopenResult();
  change((draft) => {
    for (const id of late) include(draft, night.people.get(id));
    draft.also.push(...late);
    draft.heads &&= Math.max(draft.heads, fewestHeads(draft, night));
    draft.step = "review";
    return "Added, but not saved yet.";
  });
}
