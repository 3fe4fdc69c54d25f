"use strict";

/** @typedef {[name: string, title: string, kind: string, url: string, text: string, icon: string]} Entry */

(() => {
  const maxResults = 200;
  const index = /** @type {{searchIndex?: Entry[]}} */ (window).searchIndex ?? [];
  const getElement = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const input = /** @type {HTMLInputElement} */ (getElement("query"));

  /**
   * Removes accents and letter case, so that "epee" finds "Épée".
   * @param {string} text
   */
  const normalizeText = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

  const normalizedEntries = index.map((entry) => {
    const [name, title, kind, , text] = entry;
    return { entry, title: normalizeText(title), names: normalizeText(`${name} ${title}`), all: normalizeText(`${name} ${title} ${kind} ${text}`) };
  });

  /**
   * Exact titles first, then names, then descriptions; among equals, the shortest name.
   * @param {string} query
   * @returns {Entry[]}
   */
  function findEntries(query) {
    const words = query.split(/\s+/);
    const hasAll = (/** @type {string} */ text) => words.every((word) => text.includes(word));
    return normalizedEntries
      .filter(({ all }) => hasAll(all))
      .map(({ entry, title, names }) => ({ entry, rank: title === query ? 0 : hasAll(names) ? 1 : 2 }))
      .sort((a, b) => a.rank - b.rank || a.entry[0].length - b.entry[0].length)
      .map(({ entry }) => entry);
  }

  /** @param {Entry} entry */
  function createListItem([name, title, kind, url, text, icon]) {
    const link = Object.assign(document.createElement("a"), { href: url, textContent: title });
    if (icon) link.prepend(Object.assign(document.createElement("img"), { src: icon, alt: "" }));
    const item = document.createElement("li");
    item.append(
      link,
      " ",
      Object.assign(document.createElement("small"), { textContent: `${kind}, ${name}` }),
      Object.assign(document.createElement("div"), { textContent: text.slice(0, 200) }),
    );
    return item;
  }

  function showResults() {
    const query = normalizeText(input.value).trim();
    const found = query ? findEntries(query) : [];
    getElement("found").hidden = !query;
    getElement("contents").hidden = Boolean(query);
    getElement("count").textContent =
      `${found.length} found` + (found.length > maxResults ? `; these are the first ${maxResults}` : "");
    getElement("results").replaceChildren(...found.slice(0, maxResults).map(createListItem));
  }

  input.value = new URLSearchParams(location.search).get("q") || "";
  input.addEventListener("input", showResults);
  window.addEventListener("pageshow", showResults);
})();
