// A wager's panel in the middle of the felt: its name, its markers and places, and its odds.
// It is drawn from the wager's posting, and knows no wager by name.

import { dollars } from "../dom.js";
import { at, box, fitted, gridOf, label, svg } from "./draw.js";
import { drawDie } from "./pieces.js";

const PAIR = /^([1-6])-([1-6])$/;
const LARGEST_SCALE = 1.5;

/** How tall a wager's panel would like to be, against the others. */
export function panelWeight({ markers, tracks }) {
  return tracks.length ? Math.max(1.3, Math.sqrt(markers.length + tracks.length) / 3.4) : 1;
}

/** Draws about the origin of `parent`. */
export function drawPanel(parent, lamps, wager, width, height) {
  const size = Math.min(1, Math.max(0.62, width / 700));
  // Paid by name, each marker bears its own odds.
  const [head, foot] = [38 * size, wager.by_name ? 6 : 42 * size];
  box(parent, width, height, 14 * size, "panel-ground");
  const [y, small] = [head * 0.58 - height / 2, 13 * Math.max(size, 0.8)];
  const terms = [wager.paytable, wager.max_win && `Max win ${dollars(wager.max_win).replace(".00", "")}`];
  fitted(parent, wager.title.toUpperCase(), 0, y, 25 * size, width * 0.28, "title");
  label(parent, wager.limits, width / 2 - 14, y, small, "quiet end");
  fitted(parent, terms.filter(Boolean).join(" · "), 14 - width / 2, y, small, width * 0.24, "quiet start");
  drawBoard(at(parent, 0, (head - foot) / 2), lamps, wager, width - 24, height - head - foot);
  if (!wager.by_name) drawOdds(at(parent, 0, height / 2 - foot / 2), wager, width, foot, size);
}

/** Places stand under their marker, or in a band of their own if markers share them. */
function drawBoard(parent, lamps, wager, width, height) {
  const find = ([signal, bit]) => lamps.where({ wager: wager.name, spot: null, signal, bit })[0];
  const place = (group, light, x, y) => lamps.place(group, find(light), x, y);
  const tracks = wager.tracks.filter(({ lights }) => lights.every(find)); // a layout may leave them out
  const longest = Math.max(...wager.markers.map(({ name }) => name.length));
  const markers = wager.markers.map((marker) => markerTile(marker, longest, wager.by_name, place));
  const tilesOf = (some) => some.map((track) => trackTile(track, place));
  if (tracks.some((track) => track.markers.length > 1)) {
    const bands = [markers, tilesOf(tracks)];
    const [upper, lower] = bands.map((tiles) => Math.sqrt(widthOf(tiles) * tiles[0].tall));
    const split = (height * upper) / (upper + lower);
    drawTiles(at(parent, 0, (split - height) / 2), bands[0], width, split);
    drawTiles(at(parent, 0, split / 2), bands[1], width, height - split);
  } else {
    const under = ({ name }) => tilesOf(tracks.filter((track) => track.markers[0] === name));
    drawTiles(parent, markers.map((tile, index) => over(tile, under(wager.markers[index]))), width, height);
  }
}

// A tile is `wide` by `tall`, and `draw` draws it about the origin of a group.

function widthOf(tiles) {
  return tiles.reduce((sum, tile) => sum + tile.wide, 0);
}

/** In rows that share their room by the tiles' widths, as large as they fit. */
function drawTiles(parent, tiles, width, height) {
  const grid = gridOf(tiles.length, width, height, widthOf(tiles) / tiles.length, tiles[0].tall);
  const rows = Array.from({ length: grid.rows }, (_, row) => tiles.slice(row * grid.columns, (row + 1) * grid.columns));
  const stretch = width / Math.max(...rows.map(widthOf));
  const tall = height / rows.length;
  rows.forEach((row, index) => {
    const y = (index + 0.5) * tall - height / 2;
    let left = (-widthOf(row) * stretch) / 2;
    for (const tile of row) {
      if (tile.isColumn && tile !== row[0]) svg(parent, "path", { d: `M${left} ${y - tall * 0.42}v${tall * 0.84}`, class: "rule" });
      tile.draw(at(parent, left + (tile.wide * stretch) / 2, y, {}, Math.min(grid.scale, stretch, LARGEST_SCALE)));
      left += tile.wide * stretch;
    }
  });
}

function over(top, below) {
  if (!below.length) return top;
  const wide = widthOf(below);
  const draw = (group) => {
    top.draw(at(group, 0, -below[0].tall / 2));
    let left = -wide / 2;
    for (const tile of below) {
      tile.draw(at(group, left + tile.wide / 2, top.tall / 2));
      left += tile.wide;
    }
  };
  return { wide: Math.max(top.wide, wide) + 12, tall: top.tall + below[0].tall, draw, isColumn: true };
}

function markerTile({ name, words, odds, light }, longest, showsOdds, place) {
  const isRound = longest <= 2 && !showsOdds;
  const [wide, tall] = isRound ? [44, 44] : [Math.max(longest * 8.5 + 14, 84), showsOdds ? 42 : 30];
  const draw = (group) => {
    const lamp = place(group, light, 0, 0);
    svg(lamp, "title", {}, words);
    box(lamp, wide, tall, isRound ? 22 : 8, "lens");
    label(lamp, name, 0, showsOdds ? -8 : 1, isRound ? 26 : 15, "figure");
    if (showsOdds) fitted(lamp, odds ?? "no award", 0, 10, 14, wide - 10, "figure award");
  };
  return { wide: wide + 6, tall: tall + 6, draw };
}

/** An event, and a lamp for each hit. A lone lamp is the event itself. */
function trackTile({ event, lights }, place) {
  const faces = PAIR.exec(event)?.slice(1);
  const named = faces ? 46 : event.length * 7 + 16;
  const bulbs = lights.length > 1 ? lights : [];
  const columns = Math.min(bulbs.length, Math.max(6, Math.ceil(Math.sqrt(bulbs.length * 4))));
  const pitch = Math.min(14, 28 / Math.ceil(bulbs.length / columns || 1));
  const wide = named + columns * pitch + 6;
  const draw = (group) => {
    const x = (named - wide) / 2 + 3;
    const name = bulbs.length ? at(group, x, 0) : place(group, lights[0], x, 0);
    if (faces) faces.forEach((face, side) => drawDie(at(name, (side - 0.5) * 22, 0), face, 21));
    else if (!bulbs.length) box(name, named, 22, 6, "lens");
    if (!faces) label(name, event, 0, 0, 14, "figure");
    bulbs.forEach((light, index) => {
      const across = x + named / 2 + ((index % columns) + 0.5) * pitch;
      const down = (Math.floor(index / columns) - (Math.ceil(bulbs.length / columns) - 1) / 2) * pitch;
      svg(place(group, light, across, down), "circle", { r: pitch * 0.4, class: "bulb" });
    });
  };
  return { wide, tall: 30, draw };
}

function drawOdds(parent, wager, width, height, size) {
  const pays = [...wager.pays].reverse();
  const cell = (width - 24) / pays.length;
  const fitting = (field, most) =>
    Math.min(most, ...pays.map((pay) => (cell * 1.6) / pay[field].length));
  svg(parent, "path", { d: `M${-width / 2} ${-height / 2}h${width}`, class: "rule" });
  pays.forEach(({ words, odds }, index) => {
    const x = (index - (pays.length - 1) / 2) * cell;
    label(parent, words, x, -height * 0.22, fitting("words", 13 * Math.max(size, 0.75)), "quiet");
    label(parent, odds, x, height * 0.19, fitting("odds", 17 * Math.max(size, 0.7)), "odds");
  });
}
