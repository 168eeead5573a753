// The viewer's buttons, keys and text. Names and comments are only ever set as textContent.

const SPEEDS = [1, 3, 10, 30, 100, 300, 1000, 3000, 10000, 30000, 100000];
const USUAL_SECONDS = 20; // that a round takes at the speed that it starts with
const LISTED_CELLS = 17;
const LISTED_PROCESSES = 6;
const NOBODY = -1;
const WARRIORS_BESIDE_CODE = 3; // more are listed under the core, where there is room for all

const byId = id => document.getElementById(id);

function add(parent, tag, className = '', textContent = '') {
  return parent.appendChild(Object.assign(document.createElement(tag), {className, textContent}));
}

class Viewer {
  constructor(recording) {
    this.recording = recording;
    this.chosen = 0;
    this.frame = null; // the next animation frame, while it plays
    this.found = null; // where the latest search stopped, and what it looked for
    if (recording.warriors.length > WARRIORS_BESIDE_CODE) byId('stage').append(byId('warriors'));
    this.map = new CoreMap(byId('core'), recording);
    this.chart = new ProcessChart(byId('chart'), recording);
    this.panels = recording.warriors.map((warrior, index) => this.addPanel(warrior, index));
    this.rows = Array.from({length: Math.min(LISTED_CELLS, recording.size)}, () => this.addRow());
    ACTION_NAMES.forEach((name, action) => {
      const key = add(byId('actions'), 'span');
      add(key, 'i').style.color = `rgb(${colourOf(recording.warriors[0], action)})`;
      key.append(name);
    });
    add(byId('actions'), 'span', '', '● next to run');
    SPEEDS.forEach(speed => byId('speed').add(new Option(speed.toLocaleString('en'), speed)));
    byId('speed').value = SPEEDS.find(speed => speed * USUAL_SECONDS >= recording.turns) ?? SPEEDS.at(-1);
    byId('follow').value = 0;
    byId('scrubber').max = recording.turns;
    byId('address').max = recording.size - 1;
    byId('cycle').max = recording.turnCycle.at(-1);
    this.listen();
    this.resize();
  }

  addPanel(warrior, index) {
    const panel = add(byId('warriors'), 'div', 'warrior');
    const heading = add(panel, 'p');
    add(heading, 'i', 'swatch').style.background = warrior.colour;
    add(heading, 'b', '', warrior.name).title = warrior.name;
    add(heading, 'small', '', `${warrior.class}, at ${warrior.position}`);
    const count = add(heading, 'span', 'count');
    const row = add(panel, 'p');
    const next = add(row, 'span', 'next', 'Next:');
    const buttons = Array.from({length: LISTED_PROCESSES}, () => add(next, 'button'));
    for (const button of buttons) button.onclick = () => this.choose(Number(button.textContent));
    if (warrior.lastProcesses === 0) add(row, 'button', 'why', 'Why did it die?').onclick = () => this.explainDeath(index);
    byId('follow').add(new Option(warrior.name, index));
    return {count, next, buttons};
  }

  addRow() {
    const element = add(byId('listing').tBodies[0], 'tr');
    const row = {element};
    for (const name of ['mark', 'address', 'label', 'instruction']) row[name] = add(element, 'td', name);
    element.onclick = () => this.choose(Number(row.address.textContent));
    return row;
  }

  listen() {
    const {recording} = this;
    byId('first').onclick = () => this.goTo(0);
    byId('back').onclick = () => this.goTo(recording.played - 1);
    byId('play').onclick = () => this.playOrPause();
    byId('step').onclick = () => this.goTo(recording.played + 1);
    byId('last').onclick = () => this.goTo(recording.turns);
    byId('to-write').onclick = event => this.runTo('written', event.shiftKey);
    byId('to-execution').onclick = event => this.runTo('executed', event.shiftKey);
    byId('last-write').onclick = () => this.runTo('written', true);
    byId('last-execution').onclick = () => this.runTo('executed', true);
    byId('cycle').onchange = event => this.goTo(recording.turnsThrough(event.target.valueAsNumber || 0));
    byId('scrubber').oninput = event => this.goTo(event.target.valueAsNumber);
    byId('follow').onchange = () => this.show();
    byId('address').onchange = event => this.choose(Math.trunc(event.target.valueAsNumber) || 0);
    byId('core').onclick = event => this.choose(this.map.addressAt(event) ?? this.chosen);
    byId('core').onmousemove = event => {
      const address = this.map.addressAt(event);
      event.target.title = address === null ? '' : `${address}  ${recording.instructionAt(address)}`;
    };
    byId('chart').onpointerdown = byId('chart').onpointermove = event => {
      if (event.buttons === 1) this.goTo(this.chart.turnAt(event));
    };
    addEventListener('keydown', event => this.press(event));
    addEventListener('resize', () => this.resize());
  }

  press(event) {
    const {recording} = this;
    const stride = event.shiftKey ? 100 : 1;
    const commands = {
      ' ': () => this.playOrPause(),
      'arrowleft': () => this.goTo(recording.played - stride),
      'arrowright': () => this.goTo(recording.played + stride),
      'arrowup': () => this.choose(this.chosen - (event.shiftKey ? this.map.columns : 1)),
      'arrowdown': () => this.choose(this.chosen + (event.shiftKey ? this.map.columns : 1)),
      'home': () => this.goTo(0),
      'end': () => this.goTo(recording.turns),
      '+': () => this.changeSpeed(1),
      '=': () => this.changeSpeed(1),
      '-': () => this.changeSpeed(-1),
      'w': () => this.runTo('written', event.shiftKey),
      'e': () => this.runTo('executed', event.shiftKey),
    };
    const command = commands[event.key.toLowerCase()];
    // A control that has the focus keeps the keys that work it.
    const isTaken = event.target.matches?.(event.key === ' ' ? 'button, select' : '[type=number], select');
    if (command && !isTaken && !event.ctrlKey && !event.altKey && !event.metaKey) {
      event.preventDefault();
      command();
    }
  }

  changeSpeed(steps) {
    const menu = byId('speed');
    menu.selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, menu.selectedIndex + steps));
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    byId('play').textContent = 'Play';
  }

  playOrPause() {
    const {recording} = this;
    if (this.frame !== null) return this.pause();
    if (recording.played === recording.turns) recording.seek(0);
    let moment = recording.played;
    let before = null;
    const advance = now => {
      // A hidden tab gets no frames, and should not jump ahead when it is shown again.
      moment += Math.min(now - (before ?? now), 250) / 1000 * byId('speed').value;
      before = now;
      recording.seek(Math.floor(moment));
      this.show();
      if (recording.played === recording.turns) this.pause();
      else this.frame = requestAnimationFrame(advance);
    };
    this.frame = requestAnimationFrame(advance);
    byId('play').textContent = 'Pause';
  }

  goTo(turns) {
    this.pause();
    this.recording.seek(turns);
    this.show();
  }

  choose(address) {
    const {size} = this.recording;
    byId('follow').value = NOBODY;
    this.chosen = (address % size + size) % size;
    byId('address').value = this.chosen;
    this.show();
  }

  // Going back, the turn that has just been played counts, unless this same search has stopped there.
  runTo(verb, backwards) {
    const {recording} = this;
    const here = () => `${verb} ${this.chosen} ${recording.played}`;
    const actions = verb === 'written' ? WRITES : [Action.EXECUTE, Action.DIE];
    const first = recording.played - (!backwards ? 0 : this.found === here() ? 2 : 1);
    const turn = recording.find(this.chosen, actions, first, backwards ? -1 : 1);
    byId('follow').value = NOBODY;
    this.goTo(turn === null ? recording.played : turn + 1);
    if (turn === null) {
      const when = !backwards ? 'after this' : this.found === here() ? 'any earlier' : 'before this';
      byId('search').textContent = `Cell ${this.chosen} is not ${verb} ${when}.`;
      return;
    }
    this.found = here();
    const {name} = recording.warriors[recording.turnWarrior[turn]];
    const from = verb === 'written' ? `, from cell ${recording.addressOf(turn)}` : '';
    byId('search').textContent = `Cell ${this.chosen} has just been ${verb} by ${name}${from}.`;
  }

  explainDeath(index) {
    const {recording} = this;
    const {name} = recording.warriors[index];
    const last = recording.lastTurn[index];
    const fatal = recording.addressOf(last);
    const {turn, address} = recording.killingWrite(index);
    this.choose(turn === null ? fatal : address);
    this.goTo(turn === null ? last : turn + 1);
    const death = `The last process of ${name} dies at cell ${fatal} in cycle ${recording.turnCycle[last]}`;
    if (turn === null) {
      byId('search').textContent =
          `${death}${address === null ? '' : `, coming from cell ${address}`}. No enemy wrote to the cells that it last ran.`;
    } else {
      const writer = recording.turnWarrior[turn];
      const who = writer === index ? 'It has itself' : `${recording.warriors[writer].name} has`;
      const what = address === fatal ? 'that cell' : `cell ${address}, which it runs on its way there`;
      byId('search').textContent = `${death}. ${who} just written ${what}, from cell ${recording.addressOf(turn)}.`;
      this.found = `written ${address} ${recording.played}`;
    }
    byId('search').scrollIntoView({block: 'nearest'});
  }

  resize() {
    this.map.resize();
    this.chart.resize();
    this.show();
  }

  show() {
    const {recording} = this;
    const queues = this.panels.map((panel, index) => recording.queue(index, LISTED_PROCESSES));
    const followed = Number(byId('follow').value);
    // A warrior with no turn to come is where it last ran, or died.
    if (followed !== NOBODY) {
      this.chosen = queues[followed].addresses[0] ?? recording.addressOf(recording.lastTurn[followed]) ?? this.chosen;
    }
    const cycle = recording.turnCycle[recording.played - 1] ?? 0;
    byId('clock').textContent = `of ${recording.turnCycle.at(-1)}, turn ${recording.played}`;
    byId('scrubber').value = recording.played;
    byId('search').textContent = '';
    if (document.activeElement !== byId('address')) byId('address').value = this.chosen;
    if (document.activeElement !== byId('cycle')) byId('cycle').value = cycle;
    this.panels.forEach((panel, index) => this.showQueue(panel, queues[index]));
    this.showListing(queues);
    this.map.draw(queues.map(queue => queue.addresses[0]), this.chosen);
    this.chart.draw();
  }

  showQueue(panel, {count, addresses}) {
    panel.count.textContent = count === 0 ? 'dead' : `${count} process${count === 1 ? '' : 'es'}`;
    panel.next.style.visibility = addresses.length > 0 ? '' : 'hidden';
    panel.buttons.forEach((button, place) => {
      button.hidden = place >= addresses.length;
      button.textContent = addresses[place] ?? '';
    });
  }

  showListing(queues) {
    const {recording} = this;
    this.rows.forEach((row, index) => {
      const address = (this.chosen + index - (this.rows.length >> 1) + recording.size) % recording.size;
      const mark = recording.core.mark[address];
      const line = recording.lineAt(address);
      const owner = mark > 0 && actionOfMark(mark) !== Action.TEST ? recording.warriors[warriorOfMark(mark)] : null;
      row.mark.style.boxShadow = owner ? `inset 5px 0 ${owner.colour}` : '';
      row.mark.textContent = queues.some(queue => queue.addresses[0] === address) ? '●' : '';
      row.address.textContent = address;
      row.label.textContent = line.label ?? '';
      row.instruction.textContent = recording.instructionAt(address);
      row.element.title = line.source ?? '';
      row.element.classList.toggle('empty', owner === null);
      row.element.classList.toggle('chosen', address === this.chosen);
    });
    const {warrior, offset, source} = recording.lineAt(this.chosen);
    byId('origin').textContent = warrior ? `This cell began as instruction ${offset} of ${warrior.name}.`
                                         : 'This cell began as empty core.';
    if (source) add(byId('origin'), 'code', '', source);
  }
}

async function start() {
  byId('message').textContent = 'Loading…';
  const round = JSON.parse(byId('round').textContent);
  const recording = new Recording(round, await unpack(round.data));
  byId('message').hidden = true;
  byId('viewer').hidden = false;
  new Viewer(recording);
}

start().catch(error => {
  byId('message').hidden = false;
  byId('message').textContent = `This browser cannot show the round (${error.message}). Try a newer one.`;
});
