// Draws the core and the chart of processes. Both are dark in either colour scheme, since the
// warriors' colours need that.

const BACKGROUND = [16, 20, 28];
const UNTOUCHED = [27, 33, 45];
const ACTION_NAMES = ['tested', 'incremented or decremented', 'written', 'executed', 'a process died'];
const ACTION_STRENGTHS = [0.17, 0.32, 0.55, 1, 1];

const mix = (from, to, share) => from.map((part, i) => Math.round(part + (to[i] - part) * share));

function colourOf(warrior, action) {
  const own = [1, 3, 5].map(at => parseInt(warrior.colour.slice(at, at + 2), 16));
  return action === Action.DIE ? mix(own, [255, 255, 255], 0.75)
                               : mix(UNTOUCHED, own, ACTION_STRENGTHS[action]);
}

// Gives the canvas a pixel for each of the screen's.
function fitCanvas(canvas, height) {
  canvas.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
}

class CoreMap {
  constructor(canvas, recording) {
    this.canvas = canvas;
    this.recording = recording;
    // Rows of a round length, so that an address is easy to find.
    const ideal = Math.sqrt(recording.size * 1.8);
    const unit = 10 ** Math.floor(Math.log10(ideal)) / 4;
    this.columns = ideal < 20 ? 16 : Math.round(Math.round(ideal / unit) * unit);
    this.rows = Math.ceil(recording.size / this.columns);
    this.image = new ImageData(this.columns, this.rows);
    this.small = Object.assign(document.createElement('canvas'), {width: this.columns, height: this.rows});
    const colours = [UNTOUCHED, ...recording.warriors.flatMap(
        warrior => ACTION_NAMES.map((name, action) => colourOf(warrior, action)))];
    this.palette = new Uint32Array(Uint8Array.from(colours.flatMap(rgb => [...rgb, 255])).buffer);
  }

  resize() {
    fitCanvas(this.canvas, this.canvas.clientWidth * this.rows / this.columns);
  }

  // The cell under a pointer, or null.
  addressAt(event) {
    const address = Math.floor(event.offsetY / this.canvas.clientHeight * this.rows) * this.columns +
        Math.floor(event.offsetX / this.canvas.clientWidth * this.columns);
    return address >= 0 && address < this.recording.size ? address : null;
  }

  draw(nextAddresses, chosen) {
    const pixels = new Uint32Array(this.image.data.buffer);
    const {mark} = this.recording.core;
    for (let address = 0; address < mark.length; address++) pixels[address] = this.palette[mark[address]];
    this.small.getContext('2d').putImageData(this.image, 0, 0);

    const {width, height} = this.canvas;
    const pen = this.canvas.getContext('2d');
    const side = width / this.columns;
    pen.clearRect(0, 0, width, height);
    pen.imageSmoothingEnabled = side < 1;
    pen.drawImage(this.small, 0, 0, width, height);
    if (side >= 5) {
      pen.fillStyle = `rgb(${BACKGROUND})`;
      for (let column = 0; column < this.columns; column++) pen.fillRect(Math.round(column * side), 0, 1, height);
      for (let row = 0; row < this.rows; row++) pen.fillRect(0, Math.round(row * height / this.rows), width, 1);
    }
    const centre = address => [(address % this.columns + 0.5) * side,
                               (Math.floor(address / this.columns) + 0.5) * height / this.rows];
    pen.lineWidth = 1.5 * devicePixelRatio;
    nextAddresses.forEach((address, index) => {
      if (address === undefined) return;
      pen.beginPath();
      pen.arc(...centre(address), Math.max(side / 4, 3 * devicePixelRatio), 0, 2 * Math.PI);
      pen.fillStyle = '#fff';
      pen.strokeStyle = this.recording.warriors[index].colour;
      pen.fill();
      pen.stroke();
    });
    const [x, y] = centre(chosen);
    const reach = Math.max(side / 2, 5.5 * devicePixelRatio);
    pen.strokeStyle = '#fff';
    pen.strokeRect(x - reach, y - reach, 2 * reach, 2 * reach);
  }
}

// The scale is logarithmic, so that a scanner's one process shows beside a paper's thousands.
class ProcessChart {
  constructor(canvas, recording) {
    this.canvas = canvas;
    this.recording = recording;
    this.most = recording.turnProcesses.reduce((most, count) => Math.max(most, count), 1);
    this.lines = document.createElement('canvas');
  }

  resize() {
    fitCanvas(this.canvas, this.canvas.clientHeight);
    const {width, height} = Object.assign(this.lines, {width: this.canvas.width, height: this.canvas.height});
    const {warriors, turns, turnWarrior, turnProcesses} = this.recording;
    const pen = this.lines.getContext('2d');
    const top = 20 * devicePixelRatio, bottom = height - 4 * devicePixelRatio;
    const y = count => bottom - (bottom - top) * Math.log1p(count) / Math.log1p(this.most);
    const paths = warriors.map(() => ({line: new Path2D(), x: -1}));
    for (let turn = 0; turn < turns; turn++) {
      const path = paths[turnWarrior[turn]];
      const x = Math.floor(turn / turns * width);
      if (x > path.x) path.line.lineTo(path.x = x, y(turnProcesses[turn]));
    }
    pen.lineWidth = 1.5 * devicePixelRatio;
    warriors.forEach((warrior, index) => {
      const path = paths[index];
      path.line.lineTo(warrior.lastProcesses > 0 ? width : path.x, y(warrior.lastProcesses));
      pen.strokeStyle = warrior.colour;
      pen.stroke(path.line);
    });
    pen.fillStyle = '#9ba4b3';
    pen.font = `${11 * devicePixelRatio}px system-ui, sans-serif`;
    pen.fillText(`Processes, from 0 to ${this.most} on a logarithmic scale`, 7 * devicePixelRatio, 14 * devicePixelRatio);
  }

  turnAt(event) {
    return event.offsetX / this.canvas.clientWidth * this.recording.turns;
  }

  draw() {
    const {width, height} = this.canvas;
    const pen = this.canvas.getContext('2d');
    pen.clearRect(0, 0, width, height);
    pen.drawImage(this.lines, 0, 0);
    pen.fillStyle = '#fff';
    pen.fillRect(this.recording.played / this.recording.turns * (width - devicePixelRatio), 0, devicePixelRatio, height);
  }
}
