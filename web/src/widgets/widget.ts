// A widget draws a scene that the engine works out. It has no controls of its own beyond what is in
// its picture, so that a view or a lesson can put around it just those that it needs.
import { fill, h } from "../ui/dom.ts";
import { failure } from "../ui/failure.ts";

export interface Widget<Scene> {
  element: HTMLElement;
  show: (scene: Scene) => void;
}

// Scenes that come while the engine is busy are skipped, all but the last.
export function widget<Scene, Picture>(
  body: HTMLElement,
  compute: (scene: Scene) => Promise<Picture>,
  draw: (picture: Picture, scene: Scene) => void,
): Widget<Scene> {
  const message = h("div", {});
  const element = h("div", { class: "widget" }, message, body);
  let next: Scene | undefined;

  const work = async () => {
    element.ariaBusy = "true";
    while (next !== undefined) {
      const scene = next;
      next = undefined;
      try {
        const picture = await compute(scene);
        body.hidden = false;
        draw(picture, scene);
        fill(message);
      } catch (error) {
        body.hidden = true;
        fill(
          message,
          failure(error, () => show(scene)),
        );
      }
    }
    element.ariaBusy = "false";
  };
  const show = (scene: Scene) => {
    next = scene;
    if (element.ariaBusy !== "true") void work();
  };
  return { element, show };
}
