// Draws positions, and knows no rules. A position has a digit for each disk's peg, smallest first.

const WIDTH = 420;
const SKY = 46; // room above the pegs, where disks and the arrow travel
const FOOT = 44; // room for the base and the pegs' names

function draw(parent, tag, attributes, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

const translate = ({ x, y }) => `translate(${x}px, ${y}px)`;

class Board {
  constructor(svg, names, goal) {
    this.svg = svg;
    this.names = names;
    this.count = goal.length;
    this.column = WIDTH / names.length;
    this.thickness = Math.min(26, (this.count > 12 ? 200 : 150) / (this.count + 1));
    this.floor = SKY + Math.max(130, this.thickness * (this.count + 1));
    svg.setAttribute("viewBox", `0 0 ${WIDTH} ${this.floor + FOOT}`);
    svg.style.setProperty("--outline", Math.min(2.5, this.thickness / 5));
    this.drawPegs(goal);
    this.disks = Array.from(goal, (_, at) => this.drawDisk(svg, at + 1, "disk"));
    this.overlay = draw(svg, "g", {});
  }

  // A refused move is drawn as an outline where its disk was meant to land.
  show({ position, move, isRefused }) {
    const stacks = this.names.map(() => []);
    this.places = [];
    for (let disk = this.count; disk >= 1; disk--) {
      const peg = Number(position[disk - 1]);
      const element = this.disks[disk - 1];
      this.places[disk] = this.place(peg, stacks[peg].length);
      stacks[peg].push(disk);
      element.style.transform = translate(this.places[disk]);
      element.classList.toggle("moved", disk === move?.disk);
    }
    this.flight?.cancel();
    this.overlay.replaceChildren();
    if (move) this.drawArrow(move);
    if (move && isRefused) {
      const ghost = this.drawDisk(this.overlay, move.disk, "ghost");
      ghost.style.transform = translate(this.place(move.target, stacks[move.target].length + 0.2));
    }
    const piles = stacks.map((stack, peg) => `${this.names[peg]}: ${stack.join(" ") || "empty"}`);
    this.svg.setAttribute("aria-label", piles.join("; "));
  }

  // Like `show`, but a disk that changes pegs is lifted, carried over and set down.
  animateTo(state, duration) {
    const before = this.places;
    this.show(state);
    const disk = this.places.findIndex((place, at) => place && place.x !== before[at].x);
    if (disk < 0) return;
    const [from, to, y] = [before[disk], this.places[disk], SKY - this.thickness / 2 - 2];
    const stops = [from, { x: from.x, y }, { x: to.x, y }, to];
    const keyframes = stops.map((stop) => ({ transform: translate(stop) }));
    this.flight = this.disks[disk - 1].animate(keyframes, { duration, easing: "ease-in-out" });
  }

  centre(peg) {
    return (peg + 0.5) * this.column;
  }

  place(peg, level) {
    return { x: this.centre(peg), y: this.floor - (level + 0.5) * this.thickness };
  }

  fitted(text, fontSize) {
    const [letters, room] = [Array.from(text), Math.floor(this.column / (0.6 * fontSize))];
    return letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : text;
  }

  drawPegs(goal) {
    const { svg, floor } = this;
    const size = this.names.length > 5 ? 13 : 16;
    this.names.forEach((name, peg) => {
      const x = this.centre(peg);
      const wanted = Array.from(goal).flatMap((digit, at) => (Number(digit) === peg ? [at + 1] : []));
      const aim = wanted.length === this.count ? "goal" : `goal ${wanted.reverse().join(" ")}`;
      draw(svg, "rect", { class: "wood", x: x - 2.5, y: SKY, width: 5, height: floor - SKY + 3, rx: 2.5 });
      draw(svg, "text", { class: "name", x, y: floor + 20, "font-size": size }, this.fitted(name, size));
      if (wanted.length) draw(svg, "text", { class: "goal", x, y: floor + 36 }, this.fitted(aim, 12));
    });
    draw(svg, "rect", { class: "wood", y: floor, width: WIDTH, height: 6, rx: 3 });
  }

  drawDisk(parent, disk, kind) {
    const share = this.count > 1 ? (disk - 1) / (this.count - 1) : 0.5;
    const width = this.column * (0.3 + 0.62 * share);
    const height = this.thickness * 0.9;
    const group = draw(parent, "g", { class: kind });
    group.style.setProperty("--hue", 90 + 210 * share);
    draw(group, "rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2.6 });
    if (height >= 9) draw(group, "text", { "font-size": Math.min(14, height * 0.85) }, disk);
    return group;
  }

  drawArrow({ source, target }) {
    const loop = source === target ? 12 : 0;
    const [from, to, y] = [this.centre(source) - loop, this.centre(target) + loop, SKY - 8];
    const bend = Math.sign(to - from) * 10;
    const shaft = `M${from} ${y}v-10q0 -10 ${bend} -10H${to - bend}q${bend} 0 ${bend} 10v10`;
    draw(this.overlay, "path", { class: "arrow shaft", d: shaft });
    draw(this.overlay, "path", { class: "arrow", d: `M${to - 5} ${y - 5}l5 6l5 -6` });
  }
}
