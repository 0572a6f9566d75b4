// The page's state, and what each tap and each message does to it.

const RETRY_AFTER = 1500; // milliseconds
const DOUBLE_TAP = 800;
const TRY_HINT = "Draw anything, and see what each model says.";
const OFFLINE_HINT = "The models will answer when this phone is connected again.";
const BLANK_NOTICE = "Draw something first.";
const TITLES = {
  locked: "The room is locked",
  full: "The room is full",
  replaced: "Open in another tab",
  ended: "The invitation has ended",
};

const phoneId = storage.get("phone") || randomId();
storage.set("phone", phoneId);
let ownName = storage.get("name") || "";
let code = new URLSearchParams(location.search).get("code") || "";
let session = sessionFor(code);
let isJoined = false;
let hasFailed = false; // to connect, at least once
let turnedAway = null; // the refusal that keeps this phone out
let isNaming = false;
let inFlight = null; // the id of the drawing that is on its way
let lastSendAt = 0;
let tryId = null; // of the drawing whose answers are awaited

const pad = makePad(byId("pad"), onInkChange, () => showNotice(LIMITS.tooManyStrokes));
const connection = makeConnection(sayHello, onMessage, onLoss);

// All that belongs to one invitation. With it, a page goes on while it has no connection.
function sessionFor(wholeCode) {
  const kept = storage.get("session");
  if (kept && kept.code === wholeCode) return kept;
  return {
    code: wholeCode, proof: "", saved: 0, state: { activity: "collect" }, classes: [],
    prompt: null, next: null, ink: {}, votes: {},
  };
}

function update() {
  if (session.proof && !turnedAway) storage.set("session", session);
  const waiting = outbox.drawings.length;
  const isConnecting = code && !hasFailed && !turnedAway;
  setText("status", isJoined ? "Connected" : isConnecting ? "Connecting…" : "Not connected");
  byId("status").className = isJoined ? "connected" : hasFailed && !turnedAway ? "lost" : "";
  setText("counts", [session.saved && session.saved + " sent", waiting && waiting + " waiting"]
    .filter(Boolean).join(" · "));
  setText("rename", ownName || "Add your name");
  byId("rename").hidden = !session.proof || Boolean(turnedAway) || isNaming;
  showMainView(session.state);
}

function showMainView(state) {
  if (!code || (turnedAway && !TITLES[turnedAway.reason])) {
    setText("code-text", turnedAway ? turnedAway.message : "Type the code that is on the screen.");
    byId("code-text").className = turnedAway ? "error" : "muted";
    showView("joining");
  } else if (turnedAway) {
    showNote(TITLES[turnedAway.reason], turnedAway.message, !isWorthWaiting(turnedAway));
  } else if (isNaming) {
    showView("naming");
  } else if (state.activity === "collect" || state.activity === "try") {
    byId("asking").hidden = state.activity !== "collect";
    byId("trying").hidden = state.activity !== "try";
    byId("buttons").className = pad.isBlank() ? "blank" : "";
    showPrompt(session.prompt || "");
    showView("drawing");
    pad.fit();
  } else if (state.poll) {
    const vote = session.votes[state.poll.id];
    showPoll(state.poll, vote ? vote.choice : null, vote && vote.choice === vote.counted, castVote);
  } else if (state.activity === "shut-out") {
    showNote("Look at the screen", state.message, false);
  } else {
    showNote("Look at the screen", "This page will change when there is something to do.", false);
  }
}

// Joining and leaving.

function join(withCode) {
  if (turnedAway && turnedAway.reason === "replaced") { // the other tab has gone on meanwhile
    session = sessionFor(withCode);
    showInk();
  }
  code = withCode;
  turnedAway = null;
  hasFailed = false;
  connection.start(code);
  update();
}

function sayHello() {
  const { proof, prompt } = session;
  connection.send({ type: "hello", phone: phoneId, name: ownName, proof, prompt });
}

function onWelcome(message) {
  if (message.code !== session.code) {
    session = sessionFor(message.code);
    showInk();
  }
  code = message.code;
  storage.setAddress("/?code=" + encodeURIComponent(code)); // so that a reload needs no typing
  session.proof = message.proof;
  session.saved = message.saved;
  isJoined = true;
  turnedAway = inFlight = null;
  outbox.load();
}

function onLoss(wasTooLarge) {
  isJoined = false;
  hasFailed = true;
  if (wasTooLarge) {
    showNotice(LIMITS.tooLarge);
    const first = outbox.drawings[0]; // or it would hold up the others for ever
    if (first && JSON.stringify(first).length > LIMITS.messageBytes) outbox.remove(first.id);
  }
  if (tryId) showAnswers([], OFFLINE_HINT);
  update();
}

function isWorthWaiting(refusal) {
  return refusal.reason === "locked" || refusal.reason === "full";
}

function onRefusal(refusal) {
  if (TITLES[refusal.reason] || refusal.reason === "code" || refusal.reason === "guesses") {
    turnedAway = refusal;
    isJoined = false;
    if (!isWorthWaiting(refusal)) connection.stop();
  } else if (refusal.id && refusal.id === tryId) {
    tryId = null;
    showAnswers([], refusal.message);
  } else if (!["timeout", "activity", "closed"].includes(refusal.reason)) { // those show already
    showNotice(refusal.message);
    if (refusal.retry) setTimeout(sendAgain, RETRY_AFTER, refusal.id);
    else if (refusal.id) finishDrawing(refusal.id);
  }
}

function sendAgain(id) {
  if (id === inFlight) inFlight = null;
  if (!id) sendVote();
  sendDrawing();
}

function onState(state) {
  const hasChanged = state.activity !== session.state.activity;
  if (hasChanged) keepInk();
  session.state = state;
  if (hasChanged) showInk();
  if (state.classes) {
    session.classes = state.classes;
    session.next = state.next;
    // Ink keeps the label that it was begun for, even if that class is no longer asked for.
    const hasInk = state.activity === "collect" ? !pad.isBlank() : hasCollectInk();
    const staysOnShow = session.prompt && (hasInk || state.classes.includes(session.prompt));
    if (!staysOnShow) session.prompt = state.prompt;
  }
  if (state.poll && state.poll.vote !== null) noteCounted(state.poll.id, state.poll.vote);
  sendVote();
  sendDrawing();
  if (hasChanged || tryId) askModels();
}

function onMessage(message) {
  if (message.type === "pong") return;
  if (message.type === "welcome") onWelcome(message);
  if (message.type === "state") onState(message);
  if (message.type === "refused") onRefusal(message);
  if (message.type === "saved") onSaved(message);
  if (message.type === "voted") noteCounted(message.poll, message.choice);
  if (message.type === "answers" && message.id === tryId) {
    tryId = null;
    showAnswers(message.answers, "No model is ready to answer.");
  }
  update();
}

// The pad. Collect and Try it each have their own ink.

function keepInk() {
  session.ink[session.state.activity] = pad.thinned();
}

function showInk() {
  pad.show(session.ink[session.state.activity] || []);
}

function hasCollectInk() {
  return Boolean(session.ink.collect && session.ink.collect.length);
}

function onInkChange() {
  if (byId("notice").textContent === BLANK_NOTICE) showNotice("");
  keepInk();
  if (session.prompt && !hasCollectInk() && !session.classes.includes(session.prompt)) nextPrompt();
  askModels();
  update();
}

function askModels() {
  tryId = null;
  if (session.state.activity !== "try" || pad.isBlank()) return showAnswers([], TRY_HINT);
  tryId = randomId();
  byId("answers").classList.add("outdated");
  if (isJoined) connection.send({ type: "try", id: tryId, strokes: pad.thinned() });
  else showAnswers([], OFFLINE_HINT);
}

// Collect.

function onSend() {
  if (pad.isBlank()) {
    if (Date.now() - lastSendAt > DOUBLE_TAP) showNotice(BLANK_NOTICE);
  } else if (session.state.activity === "try") {
    askModels();
  } else if (!session.prompt) {
    showNotice("This phone has not reached the teacher's computer yet.");
  } else if (session.saved + outbox.drawings.length >= LIMITS.drawings) {
    showNotice(LIMITS.tooManyDrawings);
  } else {
    lastSendAt = Date.now();
    showNotice("");
    outbox.add(session.prompt, pad.thinned());
    nextPrompt();
    pad.clear();
    sendDrawing();
  }
}

// The server's choice if there is a fresh one, and otherwise the next class in order.
function nextPrompt() {
  const { classes, prompt, next } = session;
  const isFresh = next !== prompt && classes.includes(next);
  session.prompt = isFresh ? next : classes[(classes.indexOf(prompt) + 1) % classes.length];
  session.next = null;
}

// One at a time, so that a backlog arrives in order and within the limit on the rate.
function sendDrawing() {
  if (!isJoined || inFlight || !outbox.drawings.length) return;
  const { id, label, strokes } = outbox.drawings[0];
  inFlight = id;
  connection.send({ type: "drawing", id, label, strokes, prompt: session.prompt });
}

function finishDrawing(id) {
  outbox.remove(id);
  if (id === inFlight) inFlight = null;
  sendDrawing();
}

function onSaved(message) {
  session.saved = message.saved;
  session.next = message.next;
  finishDrawing(message.id);
}

// Question.

function castVote(choice) {
  const id = session.state.poll.id;
  session.votes[id] = Object.assign({}, session.votes[id], { choice });
  if (isJoined) connection.send({ type: "vote", poll: id, choice });
  update();
}

function noteCounted(id, choice) {
  const poll = session.state.poll;
  const vote = session.votes[id] || { choice };
  vote.counted = choice;
  session.votes[id] = vote;
  if (!poll || poll.id !== id) return;
  poll.vote = choice;
  if (poll.closed) vote.choice = choice; // a later change came too late
}

// A vote is sent again whenever the server lacks it, as it does after a restart.
function sendVote() {
  const poll = session.state.poll;
  const vote = poll && session.votes[poll.id];
  if (!isJoined || !vote || poll.closed || vote.choice === poll.vote) return;
  connection.send({ type: "vote", poll: poll.id, choice: vote.choice });
}

// The controls.

onTap(byId("send"), onSend);
onTap(byId("undo"), pad.undo);
onTap(byId("clear"), pad.clear);
byId("again").addEventListener("click", () => join(code));

byId("code-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = byId("code").value.replace(/[^0-9a-z]/gi, "").toUpperCase();
  if (typed.length < LIMITS.codeLength) {
    return showNotice("The code has " + LIMITS.codeLength + " characters.");
  }
  showNotice("");
  byId("code").blur();
  join(typed);
});

byId("name").maxLength = LIMITS.nameLength;
byId("rename").addEventListener("click", () => {
  isNaming = true;
  byId("name").value = ownName;
  update();
  byId("name").focus();
});

byId("name-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const characters = Array.from(byId("name").value.trim());
  const whole = characters.filter((each) => !/^[\ud800-\udfff]$/.test(each)); // no half an emoji
  ownName = whole.slice(0, LIMITS.nameLength).join("");
  storage.set("name", ownName);
  if (isJoined) connection.send({ type: "name", name: ownName });
  byId("name").blur();
  isNaming = false;
  update();
});

// Scanning the QR code twice opens two tabs. The one that is looked at takes over.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && turnedAway && turnedAway.reason === "replaced") join(code);
});
document.addEventListener("gesturestart", (event) => event.preventDefault()); // Safari's pinch

outbox.load();
showInk();
askModels();
if (code) join(code);
else update();
