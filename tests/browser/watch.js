// Runs before a page's own scripts, so that a test can wait for the page's work to end in place of a fixed time.
(() => {
  const LONGEST_DEBOUNCE_MS = 400; // A longer timer, such as a retry's, is not work under way.
  const A_WHILE_MS = 5000; // A timer this long, such as a notice's, must not run out just because the machine is busy.
  const LEAVING_MS = 1000; // A download starts as a navigation, but the page stays.
  const realTimeout = setTimeout.bind(window);
  const underWay = new Set();
  let wake = () => {};

  function begin(what) {
    const work = { what };
    underWay.add(work);
    return () => {
      underWay.delete(work);
      wake();
    };
  }

  function watchPromise(owner, name) {
    const real = owner[name];
    owner[name] = function (...parameters) {
      return real.apply(this, parameters).finally(begin(`${name} ${parameters[0] ?? this.url}`));
    };
  }
  watchPromise(window, "fetch");
  watchPromise(Response.prototype, "text");
  watchPromise(Response.prototype, "json");

  const send = XMLHttpRequest.prototype.send;
  XMLHttpRequest.prototype.send = function (...parameters) {
    this.addEventListener("loadend", begin("an action"));
    return send.apply(this, parameters);
  };

  window.EventSource = class extends EventSource {
    constructor(...parameters) {
      super(...parameters);
      this.connected = begin("the stream's first word");
      this.addEventListener("message", this.connected);
      this.addEventListener("error", this.connected);
    }

    close() {
      this.connected();
      super.close();
    }
  };

  const timers = new Map();
  const held = new Map();
  const realClear = clearTimeout.bind(window);
  const forget = (id) => {
    timers.get(id)?.();
    timers.delete(id);
    held.delete(id);
  };
  window.setTimeout = (callback, delay = 0, ...parameters) => {
    if (delay >= A_WHILE_MS) {
      const id = realTimeout(() => {});
      held.set(id, { delay, run: () => callback(...parameters) });
      return id;
    }
    const id = realTimeout(() => {
      forget(id);
      callback(...parameters);
    }, delay);
    if (delay <= LONGEST_DEBOUNCE_MS) timers.set(id, begin("a timer"));
    return id;
  };
  window.clearTimeout = (id) => {
    forget(id);
    realClear(id);
  };

  window.letTimePass = (milliseconds) => {
    for (const [id, timer] of [...held]) {
      if (timer.delay <= milliseconds && held.delete(id)) timer.run();
    }
  };

  addEventListener("beforeunload", () => realTimeout(begin("leaving"), LEAVING_MS));

  // The page ignores a second tap for half a second. Its clock is moved on, so that no test need sit that out.
  const now = performance.now.bind(performance);
  let skipped = 0;
  let stoppedAt = null;
  performance.now = () => (stoppedAt ?? now()) + skipped;

  // Until the page next settles, only the test moves its clock. So a double tap is one on a busy machine too.
  window.stepClock = (milliseconds) => {
    stoppedAt ??= now();
    skipped += milliseconds;
  };

  // Resolves to what is still under way: nothing, unless patience ran out.
  window.settled = async ({ patience, skip }) => {
    const until = now() + patience;
    for (let calm = 0; calm < 2 && now() < until; calm = underWay.size ? 0 : calm + 1) {
      await new Promise((resolve) => {
        wake = resolve;
        realTimeout(resolve, underWay.size ? until - now() : 0);
      });
    }
    skipped += skip;
    stoppedAt = null;
    return [...underWay].map(({ what }) => what);
  };
})();
