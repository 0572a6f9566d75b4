// What outlasts a reload. Without localStorage it goes into the tab's history entry instead.

const storage = (function () {
  const PREFIX = "digitpad.";
  const spare = (history.state && history.state.digitpad) || {};

  function attempt(action, otherwise) {
    try {
      return action();
    } catch (error) {
      return otherwise; // storage is full, blocked or damaged
    }
  }

  function keepSpare(url) {
    attempt(() => history.replaceState({ digitpad: spare }, "", url || location.href));
  }

  function get(key) {
    if (key in spare) return spare[key];
    return attempt(() => JSON.parse(localStorage.getItem(PREFIX + key)), null);
  }

  function forgetSpare(key) {
    if (!(key in spare)) return;
    delete spare[key];
    keepSpare();
  }

  function set(key, value) {
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(value));
      forgetSpare(key);
    } catch (error) {
      spare[key] = value;
      keepSpare();
    }
  }

  function remove(key) {
    attempt(() => localStorage.removeItem(PREFIX + key));
    forgetSpare(key);
  }

  function keysFrom(start) {
    const kept = attempt(() => Object.keys(localStorage), [])
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length));
    return kept.concat(Object.keys(spare)).filter((key) => key.startsWith(start));
  }

  return { get, set, remove, keysFrom, setAddress: keepSpare };
})();

function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16)); // plain HTTP has no randomUUID
  return Array.from(bytes, (byte) => (256 + byte).toString(16).slice(1)).join("");
}

// Drawings that the server has not acknowledged. Each has its own key, so that two tabs cannot
// overwrite each other's.
const outbox = {
  drawings: [],

  load() {
    this.drawings = storage.keysFrom("drawing.").map(storage.get)
      .filter((drawing) => drawing && drawing.id)
      .sort((a, b) => a.time - b.time);
  },

  add(label, strokes) {
    const drawing = { id: randomId(), time: Date.now(), label, strokes };
    this.drawings.push(drawing);
    storage.set("drawing." + drawing.id, drawing);
  },

  remove(id) {
    this.drawings = this.drawings.filter((drawing) => drawing.id !== id);
    storage.remove("drawing." + id);
  },
};
