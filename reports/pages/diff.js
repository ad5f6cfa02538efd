// Two texts as nodes, with the words that only one of them has marked.
function markChanges(before, after) {
  const words = (text) => text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{N}\p{M}_]+|\s+|[^]/gu) || [];
  const [a, b] = [words(before), words(after)];
  // The length of the longest common sequence of what follows each pair of places.
  const common = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      const gain = a[i] === b[j] ? common[i + 1][j + 1] + (a[i].trim() ? 3 : 1) : 0;
      common[i][j] = Math.max(gain, common[i + 1][j], common[i][j + 1]);
    }
  }
  const sides = [[], []];
  function put(side, word, changed) {
    const last = sides[side].at(-1);
    // A space between two changed words does not break the mark.
    if (changed && last && !last.text.trim() && sides[side].length > 1) sides[side].at(-2).text += sides[side].pop().text + word;
    else if (last && last.changed === changed) last.text += word;
    else sides[side].push({ text: word, changed });
  }
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    if (a[i] === b[j]) [put(0, a[i++], false), put(1, b[j++], false)];
    else if (j === b.length || (i < a.length && common[i + 1][j] >= common[i][j + 1])) put(0, a[i++], true);
    else put(1, b[j++], true);
  }
  return sides.map((parts, side) => parts.map((part) => (part.changed ? make(side ? "ins" : "del", {}, part.text) : part.text)));
}
