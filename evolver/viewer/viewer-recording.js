'use strict';
// Reads the data that recording.h describes, and puts the core in its state after any turn.
// Nothing here executes Redcode.

// What last happened to a cell. An increment or decrement is an ADJUST.
const Action = {TEST: 0, ADJUST: 1, WRITE: 2, EXECUTE: 3, DIE: 4, COUNT: 5};

// What a write did to its cell: changed its numbers, replaced it, or made a DAT of what was none.
const Change = {NUMBERS: 0, REPLACED: 1, MADE_DAT: 2};
const WRITES = [Action.WRITE, Action.ADJUST];

// A cell's mark is 0 if nobody has touched it, and otherwise names a warrior and an action.
const markOf = (warrior, action) => 1 + warrior * Action.COUNT + action;
const warriorOfMark = mark => Math.floor((mark - 1) / Action.COUNT);
const actionOfMark = mark => (mark - 1) % Action.COUNT;

async function unpack(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const source = new ReadableStream({start: stream => { stream.enqueue(packed); stream.close(); }});
  const unpacked = source.pipeThrough(new DecompressionStream('gzip'));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

class Column {
  constructor(bytes, start) {
    this.bytes = bytes;
    this.at = start;
  }

  next() {
    let number = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.at++];
      number |= (byte & 127) << shift;
      if (!(byte & 128)) return number;
    }
  }
}

const newCells = count => ({
  line: new Uint16Array(count), a: new Int32Array(count), b: new Int32Array(count),
  mark: new Uint8Array(count),
});

// A turn is a list of events: its execution, and then each cell that it tests or writes. An event
// holds the cell as it is on the other side of that event. So swapping it with the core plays it,
// and swapping again takes it back.
class Recording {
  constructor(round, bytes) {
    this.size = round.coreSize;
    this.warriors = round.warriors;
    this.turns = round.turns;
    this.core = newCells(this.size);
    this.lines = [round.emptyLine];
    this.warriors.forEach((warrior, index) => this.load(warrior, index));

    const events = round.turns + round.touches;
    this.saved = newCells(events);
    this.eventAddress = new Int32Array(events);
    this.eventAction = new Uint8Array(events);
    this.eventChange = new Uint8Array(events);
    this.firstEvent = new Int32Array(this.turns + 1);
    this.turnWarrior = new Uint8Array(this.turns);
    this.turnCycle = new Int32Array(this.turns);
    this.turnProcesses = new Int32Array(this.turns);
    this.lastTurn = this.warriors.map(() => -1);
    this.played = this.turns;
    this.read(round, bytes);
    this.seek(0);
  }

  load(warrior, index) {
    warrior.lines.forEach((line, offset) => {
      const address = (warrior.position + offset) % this.size;
      this.core.line[address] = this.lines.push({...line, warrior, offset}) - 1;
      this.core.a[address] = line.a;
      this.core.b[address] = line.b;
      this.core.mark[address] = markOf(index, Action.WRITE);
    });
  }

  read(round, bytes) {
    const PLACES = 5; // for the cells that one turn touches
    const {core, size} = this;
    let start = 0;
    const [turns, addresses, cells, lines, as, bs] =
        round.columnBytes.map(length => new Column(bytes, (start += length) - length));
    const processes = this.warriors.map(() => 1);
    const running = this.warriors.map(() => 0);
    const touched = new Int32Array(size * PLACES);
    const isDat = this.lines.map(line => line.operation.startsWith('dat'));
    const isStep = change => change <= 1 || change === size - 1;
    let cycle = 0;
    let event = 0;
    for (let turn = 0; turn < this.turns; turn++) {
      const flags = turns.next();
      const warrior = this.turnWarrior[turn] = flags >> 7;
      this.lastTurn[warrior] = turn;
      this.turnCycle[turn] = cycle += flags >> 6 & 1;
      this.turnProcesses[turn] = processes[warrior] += (flags >> 4 & 3) - 1;
      const address = running[warrior] = (running[warrior] + addresses.next()) % size;
      this.note(event++, address, warrior, isDat[core.line[address]] ? Action.DIE : Action.EXECUTE);
      const tests = flags >> 2 & 3;
      for (let i = 0; i < tests + (flags & 3); i++) {
        const place = address * PLACES + i;
        const cell = touched[place] = (touched[place] + cells.next()) % size;
        if (i < tests) {
          this.note(event++, cell, warrior, Action.TEST);
          continue;
        }
        const line = lines.next(), a = as.next(), b = bs.next();
        const isMadeDat = line && isDat[line - 1] && !isDat[core.line[cell]];
        this.eventChange[event] = isMadeDat ? Change.MADE_DAT : line ? Change.REPLACED : Change.NUMBERS;
        this.note(event++, cell, warrior, !line && isStep(a) && isStep(b) ? Action.ADJUST : Action.WRITE);
        if (line) core.line[cell] = line - 1;
        core.a[cell] = line ? a : (core.a[cell] + a) % size;
        core.b[cell] = line ? b : (core.b[cell] + b) % size;
      }
      this.firstEvent[turn + 1] = event;
    }
  }

  // Saves the cell as it was before the event, and marks it.
  note(event, address, warrior, action) {
    const {core, saved} = this;
    this.eventAddress[event] = address;
    this.eventAction[event] = action;
    saved.line[event] = core.line[address];
    saved.a[event] = core.a[address];
    saved.b[event] = core.b[address];
    const mark = saved.mark[event] = core.mark[address];
    // Looking at a cell does not take it over, and code that moves its own pointers is still code.
    const stays = mark > 0 && action < Action.WRITE && actionOfMark(mark) > action &&
        (action === Action.TEST || warriorOfMark(mark) === warrior);
    if (!stays) core.mark[address] = markOf(warrior, action);
  }

  swap(event) {
    const {core, saved} = this;
    const address = this.eventAddress[event];
    const line = core.line[address], a = core.a[address], b = core.b[address], mark = core.mark[address];
    core.line[address] = saved.line[event];
    core.a[address] = saved.a[event];
    core.b[address] = saved.b[event];
    core.mark[address] = saved.mark[event];
    saved.line[event] = line;
    saved.a[event] = a;
    saved.b[event] = b;
    saved.mark[event] = mark;
  }

  // Puts the core in its state after so many turns.
  seek(turns) {
    const from = this.firstEvent[this.played];
    this.played = Math.max(0, Math.min(this.turns, Math.round(turns)));
    const to = this.firstEvent[this.played];
    for (let event = from; event < to; event++) this.swap(event);
    for (let event = from - 1; event >= to; event--) this.swap(event);
  }

  // The number of a warrior's processes, and where the first few are. Processes take turns in
  // order, so these are the addresses of its next turns; near the round's end fewer are known.
  queue(warrior, most) {
    let count = this.warriors[warrior].lastProcesses;
    const addresses = [];
    const end = Math.min(this.turns, this.played + most * this.warriors.length);
    for (let turn = this.played; turn < end; turn++) {
      if (this.turnWarrior[turn] !== warrior) continue;
      if (addresses.length === 0) count = this.turnProcesses[turn];
      addresses.push(this.addressOf(turn));
    }
    return {count, addresses: addresses.slice(0, Math.min(count, most))};
  }

  // The cell that a turn executes. Turns count from 0, so turn t is over once t + 1 are played.
  addressOf(turn) {
    return this.eventAddress[this.firstEvent[turn]];
  }

  // The turns played by the end of a cycle.
  turnsThrough(cycle) {
    return this.turnCycle.findLastIndex(own => own <= cycle) + 1;
  }

  // The nearest turn from `first` on (direction 1) or back (-1) in which one of `actions` happens to
  // a cell, in an event that is wanted; null if there is none.
  find(address, actions, first, direction, isWanted = () => true) {
    for (let turn = first; turn >= 0 && turn < this.turns; turn += direction) {
      for (let event = this.firstEvent[turn]; event < this.firstEvent[turn + 1]; event++) {
        if (this.eventAddress[event] === address && actions.includes(this.eventAction[event]) &&
            isWanted(event, turn)) {
          return turn;
        }
      }
    }
    return null;
  }

  // The last few turns of a warrior's last process, the latest first. A turn queues one process more
  // than the warrior gains by it, and the nth process queued takes the warrior's nth turn.
  lastSteps(warrior, most) {
    const own = [], queuedBy = [-1];
    for (let turn = 0; turn <= this.lastTurn[warrior]; turn++) {
      if (this.turnWarrior[turn] !== warrior) continue;
      const queued = own.length > 0 ? 1 + this.turnProcesses[turn] - this.turnProcesses[own.at(-1)] : 0;
      for (let i = 0; i < queued; i++) queuedBy.push(own.length - 1);
      own.push(turn);
    }
    const steps = [];
    for (let n = own.length - 1; n >= 0 && steps.length < most; n = queuedBy[n]) steps.push(own[n]);
    return steps;
  }

  // The write that killed a dead warrior, as {turn, address}: the one that made a DAT of the cell where
  // it died. If that always was one, or it divided by zero, an enemy's write to a cell that it ran on its
  // way there. Failing that too, `turn` is null and `address` is the cell that it came from, if any.
  killingWrite(warrior) {
    const STEPS = 12;
    const steps = this.lastSteps(warrior, STEPS);
    const fatal = this.addressOf(steps[0]);
    const isDat = this.eventAction[this.firstEvent[steps[0]]] === Action.DIE;
    const isBomb = event => this.eventChange[event] === Change.MADE_DAT;
    const bombed = isDat ? this.find(fatal, WRITES, steps[0] - 1, -1, isBomb) : null;
    if (bombed !== null) return {turn: bombed, address: fatal};
    // What the warrior has since replaced holds no trace of an enemy.
    const isLasting = (event, turn) => this.turnWarrior[turn] !== warrior || this.eventChange[event] !== Change.NUMBERS;
    for (const step of steps.slice(isDat ? 1 : 0)) {
      const address = this.addressOf(step);
      const turn = this.find(address, WRITES, step - 1, -1, isLasting);
      if (turn !== null && this.turnWarrior[turn] !== warrior) return {turn, address};
    }
    return {turn: null, address: steps.length > 1 ? this.addressOf(steps[1]) : null};
  }

  lineAt(address) {
    return this.lines[this.core.line[address]];
  }

  instructionAt(address) {
    const {operation, modes} = this.lineAt(address);
    const signed = number => number > this.size / 2 ? number - this.size : number;
    return `${operation} ${modes[0]}${signed(this.core.a[address])}, ${modes[1]}${signed(this.core.b[address])}`;
  }
}
