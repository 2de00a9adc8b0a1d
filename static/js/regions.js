// The pieces of HTML that a page or a panel was last sent, so that the server need only send those that differ.
// campaigns/live/regions.py is the other half.
"use strict";

class Regions {
  constructor(order = [], htmlByDigest = {}) {
    this.order = order;
    this.htmlByDigest = htmlByDigest;
  }

  get headers() {
    return { "X-Held-Regions": this.order.join(" ") || "none" };
  }

  get html() {
    return this.order.map((digest) => this.htmlByDigest[digest]).join("");
  }

  // What is held after the reply to a request that sent these headers. There is no update if nothing differed.
  after(update) {
    if (!update) return this;
    const known = { ...this.htmlByDigest, ...update.html };
    return new Regions(update.order, Object.fromEntries(update.order.map((digest) => [digest, known[digest]])));
  }
}
