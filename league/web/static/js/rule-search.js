// Narrows the house rules as you type. It needs no network, and matches as the server does.
const field = document.querySelector(".rule-search input");
const status = document.getElementById("found");
const topics = [...document.querySelectorAll(".topic")];

const has = (text, words) => words.every((word) => text.toLowerCase().includes(word));
const said = (topic) =>
  [topic.dataset.also, ...[...topic.querySelectorAll("h3, li")].map((e) => e.textContent)].join(" ");

function narrow() {
  const words = field.value.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  for (const topic of topics) {
    topic.hidden = !has(said(topic), words);
    for (const line of topic.querySelectorAll("li")) {
      line.classList.toggle("hit", words.length > 0 && has(line.textContent, words));
    }
  }
  for (const group of document.querySelectorAll("[data-topics]")) {
    group.hidden = !group.querySelector(".topic:not([hidden])");
  }
  for (const part of document.querySelectorAll("[data-unsought]")) part.hidden = words.length > 0;
  const count = topics.filter((topic) => !topic.hidden).length;
  status.hidden = words.length === 0;
  status.textContent = count
    ? `${count} ${count === 1 ? "topic" : "topics"} found.`
    : "No rule has those words. Try one word, or ask the host.";
  if (words.length) status.scrollIntoView({ block: "nearest" });
}

field.addEventListener("input", narrow);
field.form.addEventListener("submit", (event) => {
  event.preventDefault();
  field.blur(); // puts a phone's keyboard away
});
