// A picture that can be zoomed and panned, of which only the part in view is drawn.
import { button, element, handleKey, shape } from "../dom";
import type { Box } from "../layout/layout";
import { buttonRow } from "./controls";

const ZOOM_STEP = 1.25;
const LEAST_ZOOM = 0.005;
const MOST_ZOOM = 4;
// A picture opens no smaller than this, even if it then does not fit, so that its names can be read.
const LEAST_READABLE_ZOOM = 0.75;
const WHEEL_PIXELS_PER_STEP = 60;
// A press that moves less is a click.
const DRAG_PIXELS = 4;

function holds(outer: Box, inner: Box): boolean {
  const sideways = outer.left <= inner.left && inner.right <= outer.right;
  return sideways && outer.top <= inner.top && inner.bottom <= outer.bottom;
}

export class ZoomView {
  readonly element: HTMLElement;
  readonly scroller: HTMLElement;
  readonly picture = shape("svg");
  private size = { width: 0, height: 0 };
  private zoom = 1;
  /** Until the reader chooses a zoom, it follows the sizes of the picture and the panel. */
  private chosenZoom?: number;
  private drawnArea?: Box;
  private awaited?: Box;

  /** `draw` fills the picture with what touches an area. */
  constructor(
    label: string,
    private readonly draw: (area: Box, zoom: number) => void,
  ) {
    this.scroller = element(
      "div",
      { class: "canvas", role: "group", tabindex: 0, "aria-label": label },
      this.picture,
    );
    const zoomIn = (): void => this.zoomTo(this.zoom * ZOOM_STEP);
    const zoomOut = (): void => this.zoomTo(this.zoom / ZOOM_STEP);
    const fit = (): void => this.zoomTo(this.fittingZoom());
    const buttons = buttonRow("toolbar", `Zoom of the ${label.toLowerCase()}`, [
      button("−", zoomOut, { "aria-label": "Zoom out", title: "Zoom out (−)" }),
      button("+", zoomIn, { "aria-label": "Zoom in", title: "Zoom in (+)" }),
      button("Fit", fit, { title: "Show all of it (0)" }),
    ]);
    this.element = element("div", "zoom-view", this.scroller, buttons);

    this.scroller.addEventListener("scroll", () => this.refresh());
    this.scroller.addEventListener("keydown", (event) => {
      handleKey(event, { "+": zoomIn, "=": zoomIn, "-": zoomOut, "0": fit });
      if (event.shiftKey) this.panByKey(event);
    });
    // A pinch on a touchpad comes as Ctrl and the wheel.
    const onWheel = (event: WheelEvent): void => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoomTo(this.zoom * ZOOM_STEP ** (-event.deltaY / WHEEL_PIXELS_PER_STEP), event);
    };
    this.scroller.addEventListener("wheel", onWheel, { passive: false });
    this.enableDragging();
    new ResizeObserver(() => this.redraw()).observe(this.element);
  }

  /** `wanted` is a part to bring into view. */
  show(size: { width: number; height: number }, wanted?: Box): void {
    this.size = size;
    this.awaited = wanted ?? this.awaited;
    this.drawnArea = undefined;
    this.redraw();
  }

  forgetZoom(): void {
    this.chosenZoom = undefined;
  }

  reveal(box: Box): void {
    this.awaited = box;
    this.refresh();
  }

  /** In the picture's own units. */
  areaInView(): Box {
    const view = this.scroller.getBoundingClientRect();
    const picture = this.picture.getBoundingClientRect();
    const left = (view.left - picture.left) / this.zoom;
    const top = (view.top - picture.top) / this.zoom;
    const { clientWidth, clientHeight } = this.scroller;
    return { left, top, right: left + clientWidth / this.zoom, bottom: top + clientHeight / this.zoom };
  }

  private fittingZoom(): number {
    const { offsetWidth, offsetHeight } = this.scroller;
    return Math.min(1, (offsetWidth - 1) / this.size.width, (offsetHeight - 1) / this.size.height);
  }

  private redraw(): void {
    if (this.scroller.clientHeight === 0) return;
    this.resizePicture();
    this.refresh();
  }

  private resizePicture(): void {
    const { width, height } = this.size;
    const zoom = this.chosenZoom ?? Math.max(LEAST_READABLE_ZOOM, this.fittingZoom());
    if (zoom !== this.zoom) this.drawnArea = undefined;
    this.zoom = zoom;
    this.picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.picture.setAttribute("width", String(width * this.zoom));
    this.picture.setAttribute("height", String(height * this.zoom));
  }

  private refresh(): void {
    if (this.scroller.clientHeight === 0) return;
    const wanted = this.awaited;
    this.awaited = undefined;
    if (wanted && !holds(this.areaInView(), wanted)) this.centre(wanted);
    const { left, top, right, bottom } = this.areaInView();
    if (this.drawnArea && holds(this.drawnArea, { left, top, right, bottom })) return;
    const spare = Math.max(right - left, bottom - top) / 4;
    this.drawnArea = { left: left - spare, top: top - spare, right: right + spare, bottom: bottom + spare };
    this.draw(this.drawnArea, this.zoom);
  }

  private centre({ left, top, right, bottom }: Box): void {
    const { clientWidth, clientHeight } = this.scroller;
    const x = ((left + right) * this.zoom - clientWidth) / 2;
    this.scroller.scrollTo(x, ((top + bottom) * this.zoom - clientHeight) / 2);
  }

  /** The point under the pointer stays where it is, or else the middle of the view does. */
  private zoomTo(zoom: number, pointer?: MouseEvent): void {
    const view = this.scroller.getBoundingClientRect();
    const x = pointer?.clientX ?? view.left + view.width / 2;
    const y = pointer?.clientY ?? view.top + view.height / 2;
    const before = this.picture.getBoundingClientRect();
    this.chosenZoom = Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, zoom));
    const factor = this.chosenZoom / this.zoom;
    this.resizePicture();
    const after = this.picture.getBoundingClientRect();
    this.scroller.scrollBy(
      after.left + (x - before.left) * factor - x,
      after.top + (y - before.top) * factor - y,
    );
    this.refresh();
  }

  private panByKey(event: KeyboardEvent): void {
    const distance = this.scroller.clientHeight / 4;
    handleKey(event, {
      ArrowLeft: () => this.scroller.scrollBy(-distance, 0),
      ArrowRight: () => this.scroller.scrollBy(distance, 0),
      ArrowUp: () => this.scroller.scrollBy(0, -distance),
      ArrowDown: () => this.scroller.scrollBy(0, distance),
    });
  }

  /** For a mouse. A finger scrolls by itself. */
  private enableDragging(): void {
    let last: PointerEvent | undefined;
    this.scroller.addEventListener("pointerdown", (event) => {
      const isOnScrollBar = event.target === this.scroller && !this.isInside(event);
      last = event.pointerType === "mouse" && !isOnScrollBar ? event : undefined;
    });
    this.scroller.addEventListener("pointermove", (event) => {
      if (event.buttons !== 1) last = undefined;
      if (!last) return;
      const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
      if (!this.scroller.hasPointerCapture(event.pointerId) && Math.hypot(right, down) < DRAG_PIXELS) return;
      // This also keeps the click at the end from the node on which the drag began.
      this.scroller.setPointerCapture(event.pointerId);
      this.scroller.scrollBy(-right, -down);
      last = event;
    });
  }

  private isInside({ offsetX, offsetY }: PointerEvent): boolean {
    return offsetX < this.scroller.clientWidth && offsetY < this.scroller.clientHeight;
  }
}
