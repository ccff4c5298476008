// The ID check, by the same rule as venues/signin/age.py. The server has the last word.
import { ask, el } from "./dom.js";
import { setting } from "./night.js";

const { minimum, exceptionBy } = setting.age;

// Gives what to send with the sign-in, or {refusal}, or null if the host thought better of it.
export async function checkId(person) {
  const answer = await ask(
    `Check ${person.name}'s ID`,
    [el("p", {}, `Players must be ${minimum}. You only check each player once.`)],
    [["seen", `ID seen: ${minimum} or over`, "primary"], ["under", `Under ${minimum}`]],
  );
  if (answer !== "under") return answer ? { id_seen: true } : null;
  if (!exceptionBy) return { refusal: `${person.name} is under ${minimum}, and no exception applies here.` };
  return checkException(person);
}

async function checkException(person) {
  const field = el("input", { type: "date", id: "born-on", required: "", min: "1900-01-01", max: setting.date });
  const answer = await ask(
    `When was ${person.name} born?`,
    [
      el("p", {}, `They may play here if they are ${minimum} when the grand prize starts.`),
      el("label", { for: "born-on" }, "Birth date"),
      field,
    ],
    [["check", "Check and sign in", "primary"]],
  );
  if (!answer) return null;
  const ofAgeOn = `${Number(field.value.slice(0, 4)) + minimum}${field.value.slice(4)}`;
  if (ofAgeOn <= exceptionBy || ofAgeOn <= setting.date) return { id_seen: true, born_on: field.value };
  return { refusal: `${person.name} is under ${minimum}, and still will be when the grand prize starts.` };
}
