// Talking to the server.

import { $, h, number, showMessage } from "./dom.js";

const GONE = "The studio's server does not answer. Start it again; your picks are saved.";
const QUIET_MILLISECONDS = 350;

async function request(method, path, body) {
  const options = { method, body: body && JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, options).catch(() => Promise.reject(new Error(GONE)));
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

export const call = async (method, path, body) => (await request(method, path, body)).json();
export const get = (path) => call("GET", path);
export const post = (path, body = {}) => call("POST", path, body);

export async function download(path) {
  const response = await request("GET", path);
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const isSearching = () => document.body.classList.contains("searching");

// Starts a search and follows it. Gives its result, or null if it was cancelled or one is running.
export async function search(start) {
  if (isSearching()) return null;
  document.body.classList.add("searching");
  const timer = setTimeout(() => ($("search").hidden = false), QUIET_MILLISECONDS);
  try {
    showMessage("");
    let reply = await start();
    const job = `jobs/${reply.job}`;
    $("cancel").onclick = () => call("DELETE", job);
    while (reply.job) {
      showProgress(reply);
      reply = await get(job);
    }
    if (reply.error && !reply.cancelled) throw new Error(reply.error);
    return reply.result ?? null;
  } finally {
    clearTimeout(timer);
    $("search").hidden = true;
    document.body.classList.remove("searching");
  }
}

function showProgress({ evaluations, budget }) {
  $("search-text").textContent = evaluations
    ? `Searching: ${number(evaluations)} candidates`
    : "Warming up. The very first run compiles its code.";
  if (evaluations && evaluations <= budget) $("search-progress").value = evaluations / budget;
  else $("search-progress").removeAttribute("value");
}
