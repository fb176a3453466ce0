// Reports each change of `window.__board()`, and each click, to the server that the page came from.
(() => {
  const tell = (event) => navigator.sendBeacon("/__truth", JSON.stringify({ ...event, time: Date.now() / 1000 }));
  let last;
  const poll = () => {
    let board = null;
    try { board = window.__board() || null; } catch (notYetThere) {}
    if (board !== last) tell({ board: (last = board) });
  };
  setInterval(poll, 10);
  new MutationObserver(poll).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  for (const name of ["alert", "confirm", "prompt"]) {  // these stop the timers
    const ask = window[name].bind(window);
    window[name] = (...words) => (poll(), ask(...words));
  }
  addEventListener("mousedown", ({ target }) => {
    const name = `${target.tagName}#${target.id}.${target.getAttribute("class") || ""}`;
    tell({ click: `${name} ${(target.innerText || target.value || "").trim().slice(0, 40)}` });
  }, true);
})();
