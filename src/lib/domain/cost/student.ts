/** The share of Student's distribution within ±√freedom · tan(angle), for even degrees of freedom. */
function within(angle: number, freedom: number): number {
  let term = 1;
  let series = 1;
  for (let step = 2; step < freedom; step += 2) {
    term *= (Math.cos(angle) ** 2 * (step - 1)) / step;
    series += term;
  }
  return Math.sin(angle) * series;
}

/** The t that chance exceeds, in either direction, with this risk. Odd freedom counts as one less. */
export function studentT(risk: number, freedom: number): number {
  const even = freedom - (freedom % 2);
  let [low, high] = [0, Math.PI / 2];
  while (high - low > 1e-9) {
    const middle = (low + high) / 2;
    if (within(middle, even) < 1 - risk) low = middle;
    else high = middle;
  }
  return Math.sqrt(even) * Math.tan(high);
}
