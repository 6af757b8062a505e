// A wager's panel in the middle of the felt: its name, its markers and places, and its odds.
// It is drawn from the wager's posting, and knows no wager by name.

import { html, part, picture } from "./draw.js";
import { drawDie, stakeText } from "./pieces.js";

const PAIR = /^([1-6])-([1-6])$/;

export function drawPanel(parent, lamps, wager) {
  const panel = html(parent, "section", { class: "wager" });
  const head = html(panel, "header");
  const terms = [wager.paytable ?? wager.label, wager.max_win && `Max win ${stakeText(wager.max_win)}`];
  part(head, "terms", terms.filter(Boolean).join(" · "));
  html(head, "h2", { class: "title name" }, wager.title.toUpperCase());
  part(head, "terms", wager.limits);
  if (wager.markers.length) drawBoard(panel, lamps, wager);
  if (!wager.by_name) drawOdds(panel, wager); // paid by name, each marker bears its own odds
  return panel;
}

/** Places stand under their marker, or in a band of their own if markers share them. */
function drawBoard(panel, lamps, wager) {
  const find = ([signal, bit]) => lamps.where({ wager: wager.name, spot: null, signal, bit })[0];
  const tracks = wager.tracks.filter(({ lights }) => lights.every(find)); // a layout may leave them out
  const isShared = tracks.some((track) => track.markers.length > 1);
  const isRound = !wager.by_name && wager.markers.every(({ name }) => name.length <= 2);
  const board = html(panel, "div", { class: "board" });
  for (const { name, words, odds, light } of wager.markers) {
    const column = html(board, "div", { class: "column" });
    const marker = lamps.named(column, find(light), isRound ? "round" : "tile name", name);
    marker.title = words;
    if (wager.by_name) part(marker, "odds", odds ?? "no award");
    if (!isShared) drawTracks(column, tracks.filter((track) => track.markers[0] === name), lamps, find);
  }
  if (isShared) drawTracks(panel, tracks, lamps, find);
}

/** Each is an event, and a lamp for each hit. A lone lamp is the event itself. */
function drawTracks(parent, tracks, lamps, find) {
  if (!tracks.length) return;
  const band = html(parent, "div", { class: "tracks" });
  for (const { event, lights } of tracks) {
    const faces = PAIR.exec(event)?.slice(1) ?? [];
    const track = part(band, "track");
    const isLone = lights.length === 1;
    const name = isLone ? lamps.named(track, find(lights[0]), "place", event) : part(track, "");
    if (!isLone) part(name, "legend", event);
    if (faces.length) {
      name.classList.add("pair");
      name.firstChild.classList.add("visually-hidden");
      for (const face of faces) drawDie(picture(name, 22, ""), face, 21);
    }
    if (!isLone) for (const light of lights) lamps.wire(part(track, "bulb"), find(light));
  }
}

function drawOdds(panel, wager) {
  const list = html(panel, "dl", { class: "pays" });
  for (const { words, odds } of wager.markers.length ? wager.pays.toReversed() : wager.pays) {
    const line = html(list, "div");
    html(line, "dt", {}, words);
    html(line, "dd", { class: "odds" }, odds);
  }
}
