// Run with --allow-natives-syntax. é € 😀 shift every position that follows.
function square(x) { return x * x; }
function norm(a, b) {
  /* é € 😀 \ \\ \x41 \u0041 */ const slash = '\\' + /[`"/]/.source;
  return square(a) + /* 😀😀 */ square(b) + slash.length;
}
function depth(n) { return n < 1 ? 0 : depth(n - 1) + 1; }
function top(i) {
  const decoy = `😀 ${i}
--- END ---
--- FUNCTION SOURCE (decoy.js:decoy) id{0,0} start{1} ---
--- END ---
INLINE (decoy) id{0,0} AS 0 AT <-1:177>
`;
  return norm(i, i + 1) + depth(2) + decoy.length;
}

for (const f of [square, norm, depth, top]) %PrepareFunctionForOptimization(f);
top(1);
top(2);
process.stdout.write('half a line');
%OptimizeFunctionOnNextCall(top);
console.log(top(3));
