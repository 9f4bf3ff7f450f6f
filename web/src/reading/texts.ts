import type { Token } from "marked";

export interface Text {
  title: string;
  path: string; // in the checkout
  tokens: Token[];
}

export type Shelf = "lessons" | "papers" | "manual";

// Each shelf by name, in the order of reading. The paper "" is their index.
export type Texts = Record<Shelf, Record<string, Text>>;

// What an `exercise` block becomes, as JSON.
export interface Exercise {
  family: string;
  starter: string;
  check: string;
  solution: string;
  hints: string[];
  answer: string; // to the question that the exercise ends with
}
