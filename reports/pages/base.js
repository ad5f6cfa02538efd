"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);

// Children that are strings become text nodes, so nothing here can turn a row into markup.
function make(tag, properties, ...children) {
  const node = document.createElement(tag);
  Object.assign(node, typeof properties === "string" ? { className: properties } : properties);
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

const tag = (tone, words = tone) => make("span", `tag ${tone}`, words);
const counted = (count, one) => `${count.toLocaleString("en")} ${one}${count === 1 ? "" : "s"}`;
const labelled = (name, words) => words && make("div", "text", make("span", "soft", `${name} `), words);

// Draws a long list a page at a time. `more` is the button that adds the next.
function pager(list, more, draw, size = 50) {
  let items = [];
  function add() {
    const first = list.children.length;
    list.append(...items.slice(first, first + size).map(draw));
    more.hidden = list.children.length >= items.length;
    more.textContent = `Show more (${(items.length - list.children.length).toLocaleString("en")} left)`;
    return list.children[first];
  }
  more.onclick = () => Object.assign(add(), { tabIndex: -1 }).focus({ preventScroll: true });
  return (found) => {
    items = found;
    list.replaceChildren();
    add();
  };
}
