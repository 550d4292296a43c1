// Keeps the page current: by socket, and by polling whenever the socket is down.
// Fires `table-changed` on the body after each update, with the log entries that are new.
(() => {
  const POLL_MS = 1000;
  const SEAT_GONE = 4001;
  const status = document.getElementById("connection");
  const cursor = () => document.getElementById("cursor").dataset;

  let socket;
  let isConnected = false;
  let isPolling = false;
  let wasAway = false;
  let seen = Number(cursor().event);

  function address(path) {
    const url = new URL(path + location.search, location.href);
    url.searchParams.set("event", cursor().event);
    url.searchParams.set("revision", cursor().revision);
    return url;
  }

  function show(state) {
    if (document.body.dataset.connection === "gone") return;
    document.body.dataset.connection = state;
    const text = { offline: "Offline", gone: "This seat's link no longer works" }[state] ?? "";
    if (status.textContent !== text) status.textContent = text;
    if (state === "offline") wasAway = true;
  }

  function disconnect() {
    isConnected = false;
    socket?._htmx?.ws?.connection?.socket?.close();
    socket?.remove();
  }

  function connect() {
    if (document.body.dataset.connection === "gone") return;
    disconnect();
    socket = Object.assign(document.createElement("div"), { hidden: true });
    socket.setAttribute("hx-ws:connect", "socket");
    document.body.append(socket);
    htmx.process(socket);
  }

  function updated() {
    const fresh = new Map();
    for (const entry of document.querySelectorAll("#log > .entry")) {
      if (Number(entry.id.replace("event-", "")) <= seen && !fresh.size) break;
      // A poll and a reconnecting socket can both deliver an entry.
      if (fresh.has(entry.id)) entry.remove();
      else fresh.set(entry.id, entry);
    }
    const entries = [...fresh.values()].filter(({ id }) => Number(id.replace("event-", "")) > seen);
    if (wasAway) for (const entry of entries) entry.dataset.missed = "";
    wasAway = false;
    seen = Number(cursor().event);
    document.body.dispatchEvent(new CustomEvent("table-changed", { detail: { entries } }));
  }

  async function poll() {
    if (isConnected || isPolling || document.body.dataset.connection === "gone") return;
    isPolling = true;
    try {
      const response = await fetch(address("changes"), { signal: AbortSignal.timeout(5000) });
      const text = await response.text();
      if (isConnected) return;
      show(response.ok ? "polling" : response.status === 401 ? "gone" : "offline");
      if (response.status === 200) {
        await htmx.swap({ sourceElement: document.body, target: document.body, swap: "none", text });
      }
      if (response.status === 200) updated();
      else if (response.ok) wasAway = false;
    } catch {
      if (!isConnected) show("offline");
    } finally {
      isPolling = false;
    }
  }

  document.addEventListener("htmx:ws:before:connection", ({ detail: { connection } }) => {
    // Read at each attempt, so that the server catches up from where the page is by then.
    const get = () => address("socket").href.replace(/^http/, "ws");
    Object.defineProperty(connection, "url", { get, configurable: true });
  });
  document.addEventListener("htmx:ws:after:connection", () => {
    isConnected = true;
    show("live");
  });
  document.addEventListener("htmx:ws:after:message:incoming", updated);
  document.addEventListener("htmx:ws:close", ({ detail: { code } }) => {
    isConnected = false;
    if (code === SEAT_GONE) show("gone");
    // The extension gives up after a close that looks deliberate, as a proxy's can.
    else if (code === 1000) setTimeout(connect, POLL_MS);
    poll();
  });

  addEventListener("offline", () => {
    disconnect();
    show("offline");
    // A table on this very computer is still there without a network.
    setTimeout(connect, POLL_MS);
  });
  addEventListener("online", connect);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());

  // After a sleep the socket can look open and be dead. A gap in the ticks gives that away.
  let lastTick = Date.now();
  setInterval(() => {
    if (document.hidden) return poll();
    if (Date.now() - lastTick > 15 * POLL_MS) connect();
    lastTick = Date.now();
    poll();
  }, POLL_MS);
  document.addEventListener("applied", poll);

  connect();
})();
