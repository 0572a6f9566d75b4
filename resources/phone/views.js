// What the page shows. Whatever comes from the server is set as text, never as HTML.

const byId = (id) => document.getElementById(id);

function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text; // or it is read aloud again
}

function addElement(parent, tag, className, text) {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text || "";
  return element;
}

// After a fast swipe Chrome sends no click for the next tap, so the touch itself counts.
function onTap(button, action) {
  button.addEventListener("click", action);
  button.addEventListener("touchend", (event) => {
    const touch = event.changedTouches[0];
    if (event.cancelable) event.preventDefault(); // so that no click follows
    if (document.elementFromPoint(touch.clientX, touch.clientY) === button) action();
  });
}

function showView(id) {
  document.querySelectorAll("main").forEach((view) => {
    view.hidden = view.id !== id;
  });
}

function showNote(title, text, offersRetry) {
  setText("note-title", title);
  setText("note-text", text);
  byId("again").hidden = !offersRetry;
  showView("note");
}

let noticeTimer = null;

function showNotice(text) {
  setText("notice", text);
  byId("notice").hidden = !text;
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(() => showNotice(""), 5000);
}

function showPrompt(name) {
  setText("prompt", name);
  byId("prompt").className = name.length > 10 ? "long" : name.length > 3 ? "word" : "";
}

function showAnswers(answers, hint) {
  const list = byId("answers");
  list.textContent = "";
  list.className = answers.some((answer) => answer.name.length > 3) ? "words" : "";
  answers.forEach((answer) => {
    const item = addElement(list, "li", "");
    addElement(item, "span", "colour").style.backgroundColor = answer.colour;
    addElement(item, "span", "model", answer.title);
    addElement(item, "strong", "", answer.name).dir = "auto";
    addElement(item, "span", "muted", answer.support);
  });
  setText("hint", answers.length ? "" : hint);
}

let choicesOnShow = "";

// `vote` is the choice that is marked, or null; `isCounted` says whether the server has it.
function showPoll(poll, vote, isCounted, onVote) {
  const list = byId("choices");
  const content = JSON.stringify([poll.id, poll.choices]);
  if (content !== choicesOnShow) { // a button that is replaced loses the focus, and a tap
    choicesOnShow = content;
    list.textContent = "";
    poll.choices.forEach((choice, place) => {
      const button = addElement(list, "button", "");
      addElement(button, "span", "letter", place < 26 ? String.fromCharCode(65 + place) : place + 1);
      addElement(button, "span", "choice", choice).dir = "auto";
      addElement(button, "span", "verdict");
      button.addEventListener("click", () => onVote(place));
    });
  }
  setText("question-text", poll.text);
  Array.from(list.children).forEach((button, place) => {
    const isRight = poll.right.includes(place);
    button.disabled = poll.closed;
    button.className = isRight ? "right" : "";
    button.setAttribute("aria-pressed", place === vote);
    button.lastChild.textContent = [isRight && "✓ Right", place === vote && "Your vote"]
      .filter(Boolean).join("\n");
  });
  setText("vote-status", voteStatus(poll, vote, isCounted));
  showView("question");
}

function voteStatus(poll, vote, isCounted) {
  if (poll.closed) {
    if (vote === null) return "Voting has closed.";
    if (!isCounted) return "Voting closed before your vote arrived.";
    return poll.right.includes(vote) ? "Voting has closed. You were right." : "Voting has closed.";
  }
  if (vote === null) return "Tap an answer to vote.";
  if (!isCounted) return "Your vote is waiting to be sent.";
  return "Your vote is counted. You can change it until the answer is shown.";
}
