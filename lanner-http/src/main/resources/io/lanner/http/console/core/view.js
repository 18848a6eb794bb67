// Builds the page. Whatever is given as a child becomes text, never markup.

export const { h, render } = preact;
export const { useEffect, useLayoutEffect, useMemo, useRef, useState, useId } = preactHooks;

/**
 * An element from a tag with its classes, such as "td.number", then perhaps its attributes, and then its children.
 * @param {string} selector
 * @param {Attributes | Child} [first]
 * @param {...Child} children
 */
export function el(selector, first, ...children) {
  const [tag, ...classes] = selector.split(".");
  const given = first?.constructor === Object ? /** @type {Attributes} */ (first) : null;
  const attributes = { ...given, class: [...classes, given?.class].filter(Boolean).join(" ") || null };
  return h(tag, attributes, ...(given ? children : [/** @type {Child} */ (first), ...children]));
}

/**
 * A value that any part of the page can follow.
 * @template T
 */
export class Shared {
  /** @type {Set<() => void>} */
  #followers = new Set();

  /** @param {T} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {T} value */
  set(value) {
    this.value = value;
    this.#followers.forEach((follower) => follower());
  }

  /** For a component, which is then drawn again at each change. */
  use() {
    const [, redraw] = useState({});
    const drawn = this.value;
    useLayoutEffect(() => {
      const follower = () => redraw({});
      this.#followers.add(follower);
      if (this.value !== drawn) follower();
      return () => void this.#followers.delete(follower);
    }, [this]);
    return drawn;
  }
}
