const MARGIN = 16;
/** Room for the buttons that float at the bottom. */
const TOOLS_HEIGHT = 24;
const LARGEST_FIT = 1.6;
const SMALLEST_SCALE = 0.02;
const LARGEST_SCALE = 8;
/** A press that moves less than this many pixels is a click. */
const DRAG_THRESHOLD = 4;

/** Pans and zooms `sheet` inside `canvas`. It keeps the whole sheet in view until the user moves it. */
export class Viewport {
  private x = 0;
  private y = 0;
  private scale = 1;
  private fitting = true;

  constructor(
    private readonly canvas: HTMLElement,
    private readonly sheet: HTMLElement,
  ) {
    // Resize observers run before the next paint, so a new picture never shows at the old size.
    const resized = new ResizeObserver(() => {
      if (this.fitting) this.fit();
    });
    resized.observe(canvas);
    resized.observe(sheet);

    canvas.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    canvas.addEventListener("pointerdown", (press) => this.drag(press));
  }

  fit(): void {
    const clientWidth = this.canvas.clientWidth;
    const clientHeight = this.canvas.clientHeight - TOOLS_HEIGHT;
    const { offsetWidth, offsetHeight } = this.sheet;
    const scale = Math.min(
      (clientWidth - 2 * MARGIN) / offsetWidth,
      (clientHeight - 2 * MARGIN) / offsetHeight,
    );
    this.scale = Math.max(SMALLEST_SCALE, Math.min(LARGEST_FIT, scale));
    this.x = (clientWidth - offsetWidth * this.scale) / 2;
    this.y = (clientHeight - offsetHeight * this.scale) / 2;
    this.pan(0, 0);
    this.fitting = true;
  }

  pan(right: number, down: number): void {
    this.fitting = false;
    this.x += right;
    this.y += down;
    this.sheet.style.transform = `translate(${this.x}px, ${this.y}px) scale(${this.scale})`;
  }

  /** Zooms about a point of the canvas. */
  zoom(factor: number, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2): void {
    const scale = Math.max(SMALLEST_SCALE, Math.min(LARGEST_SCALE, this.scale * factor));
    const shrinkage = 1 - scale / this.scale;
    this.scale = scale;
    this.pan((x - this.x) * shrinkage, (y - this.y) * shrinkage);
  }

  /** Brings `part` of the sheet into view. */
  reveal(part: Element): void {
    const frame = this.canvas.getBoundingClientRect();
    const box = part.getBoundingClientRect();
    if (
      box.left < frame.left ||
      box.right > frame.right ||
      box.top < frame.top ||
      box.bottom > frame.bottom
    ) {
      this.pan(
        (frame.left + frame.right - box.left - box.right) / 2,
        (frame.top + frame.bottom - box.top - box.bottom) / 2,
      );
    }
  }

  private onWheel(event: WheelEvent): void {
    event.preventDefault();
    const frame = this.canvas.getBoundingClientRect();
    // A pinch on a touchpad arrives as small wheel steps with Ctrl held.
    const speed = event.ctrlKey ? 0.005 : 0.002;
    this.zoom(Math.exp(-event.deltaY * speed), event.clientX - frame.left, event.clientY - frame.top);
  }

  private drag(press: PointerEvent): void {
    let last = press;
    this.canvas.onpointermove = (move) => {
      if (move.buttons === 0) {
        this.canvas.onpointermove = null;
      } else if (last !== press || Math.hypot(move.x - press.x, move.y - press.y) > DRAG_THRESHOLD) {
        // Capturing also keeps the release from clicking a state.
        this.canvas.setPointerCapture(move.pointerId);
        this.pan(move.x - last.x, move.y - last.y);
        last = move;
      }
    };
  }
}
