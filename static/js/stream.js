// Listens for the server's word that the campaign has changed, and says so when the connection is lost.
"use strict";

const Stream = (() => {
  const SILENCE_MS = 25000; // The server pings every 10 s.
  const RETRY_MS = 1500;
  const banner = document.getElementById("offline");
  const streamUrl = document.body.dataset.stream;
  let source = null;
  let timer = null;

  function disconnect() {
    source?.close();
    clearTimeout(timer);
  }

  function connect() {
    disconnect();
    if (!streamUrl || document.hidden) return; // A browser allows only six connections to a host.
    source = new EventSource(streamUrl);
    timer = setTimeout(lost, SILENCE_MS);
    source.onmessage = ({ data, lastEventId }) => {
      banner.hidden = true;
      clearTimeout(timer);
      timer = setTimeout(lost, SILENCE_MS);
      if (data === "changed") Live.changedTo(Number(lastEventId));
    };
    source.onerror = () => {
      if (source.readyState === EventSource.CLOSED) Live.refresh(Live.page); // It was refused: the link may be revoked.
      lost();
    };
  }

  function lost() {
    disconnect();
    banner.hidden = !streamUrl;
    timer = setTimeout(connect, RETRY_MS);
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", lost);
  addEventListener("pageshow", connect);
  addEventListener("pagehide", disconnect);
  addEventListener("beforeunload", () => source && (source.onerror = () => (timer = setTimeout(connect, RETRY_MS))));

  return { lost };
})();
