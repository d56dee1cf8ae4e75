import { Component, type ComponentClass, type FunctionComponent, type JSX } from "preact";

function same(one: unknown, other: unknown): boolean {
  return one === other || (typeof one === "object" && JSON.stringify(one) === JSON.stringify(other));
}

/**
 * A part that is drawn again only when its props say something else, or a context that it uses changes.
 * Every snapshot is a fresh object, so props are compared as JSON: give it data, and no elements.
 */
export function memo<Props extends object>(Part: FunctionComponent<Props>): ComponentClass<Props> {
  return class extends Component<Props> {
    override shouldComponentUpdate(next: Props): boolean {
      const names = Object.keys({ ...this.props, ...next }) as (keyof Props)[];
      return names.some((name) => !same(this.props[name], next[name]));
    }

    override render(): JSX.Element {
      return <Part {...this.props} />;
    }
  };
}
