export function element<Type extends HTMLElement>(id: string, type: new () => Type): Type {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`The page has no ${type.name} #${id}`);
  }
  return found;
}

/** Shows a sentence of the server's, which has code in backticks. */
export function say(place: HTMLElement, sentence: string): void {
  const pieces = sentence.split(/(`+)(.+?)\1(?!`)/);
  place.replaceChildren(
    ...pieces.map((piece, i) => {
      if (i % 3 !== 2) return i % 3 === 0 ? piece : "";
      return Object.assign(document.createElement("code"), { textContent: piece });
    }),
  );
}

export function button(id: string, onClick: () => void): HTMLButtonElement {
  const found = element(id, HTMLButtonElement);
  found.addEventListener("click", onClick);
  return found;
}
