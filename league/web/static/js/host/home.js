// The host's home page: sends what is waiting, and gets tonight's games ready for poor wifi.
import { keepTrying, request } from "./connection.js";
import { say } from "./dom.js";
import { keepForOffline } from "./offline.js";
import { jobs, waitingResult } from "./outbox.js";
import { phone } from "./phone.js";
import { drawStatus } from "./status.js";
import { watch, work } from "./storage.js";

const MOST_KEPT = 6; // the office may have forty games tonight
let wasWaiting = false;

watch(() => {
  drawStatus();
  for (const badge of document.querySelectorAll("[data-draft-of]")) {
    const game = Number(badge.dataset.draftOf);
    say(badge, waitingResult(game) ? "Waiting to send" : "Draft, not saved");
    badge.hidden = !waitingResult(game) && !work.get(`draft:${game}`);
  }
  const waiting = jobs().some((job) => job.draft);
  if (wasWaiting && !waiting) location.reload(); // the lists have changed
  wasWaiting = waiting;
});

keepTrying(() => request(phone.urls.token), 30_000); // to notice a lost connection or login
const links = [...document.querySelectorAll("[data-keep]")].slice(0, MOST_KEPT);
keepForOffline(links.map((link) => link.pathname));
