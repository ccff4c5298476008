// Changes on their way to the server, in order. Each has a one-time key, so it may be sent again.
import { keepTrying, request } from "./connection.js";
import { newKey } from "./phone.js";
import { keepLive, redraw, work } from "./storage.js";

const SLOW = 2500;
let sending = false;

export let slow = false;
export const jobs = () => work.get("outbox") ?? [];
export const notices = () => work.get("notices") ?? [];
export const waitingResult = (game) => jobs().find((job) => job.game.id === game && job.draft);

export function post(job) {
  const key = newKey();
  work.set("outbox", [...jobs(), { ...job, key, body: { ...job.body, key } }]);
  send();
  return key;
}

export function withdraw(key) {
  work.set("outbox", jobs().filter((job) => job.key !== key));
}

export function dismiss(key) {
  work.set("notices", notices().filter((notice) => notice.key !== key));
}

async function send() {
  if (sending) return;
  sending = true;
  for (let job; (job = jobs()[0]); ) {
    const timer = setTimeout(() => setSlow(true), SLOW);
    const { answer, refusal } = await request(job.url, job.body);
    clearTimeout(timer);
    if (!answer && !refusal) break;
    if (answer) keepLive(job.game.id, answer.live);
    // Another tab may have settled it meanwhile, or the host may have taken it back.
    if (!jobs().some((each) => each.key === job.key)) continue;
    if (job.draft) settleResult(job, refusal);
    else settleSignIn(job, answer, refusal);
    withdraw(job.key);
  }
  sending = false;
  setSlow(false);
}

function settleResult(job, refusal) {
  const { id, label, page } = job.game;
  if (refusal) work.set(`draft:${id}`, { ...job.draft, refusal });
  if (location.pathname === page) return; // which says so itself
  if (refusal) tell(job, "bad", `Not saved: ${label}. ${refusal}`, `${page}#result`);
  else tell(job, "good", `The result is saved: ${label}.`);
}

function settleSignIn(job, answer, refusal) {
  const { name, id } = job.person;
  const entry = answer?.live.entries.find((each) => each.id === id);
  if (refusal) {
    const what = job.body.action === "sign_in" ? "signed in" : "taken off";
    tell(job, "bad", `${name} was not ${what} after all. ${refusal}`);
  } else if (job.seated && entry?.waiting) {
    tell(job, "warn", `${name} is on the waiting list after all: the last seat was already taken.`);
  }
}

function tell(job, tone, text, link) {
  work.set("notices", [...notices(), { key: job.key, game: job.game.id, tone, text, link }]);
}

function setSlow(now) {
  if (slow !== now) redraw();
  slow = now;
}

keepTrying(send, 4000);
