// Lets a name be found by what a plain keyboard can type of it.

/**
 * Letters that Unicode does not split into a plain letter and an accent.
 * @type {Record<string, string>}
 */
const PLAIN_LETTERS = {
  đ: "d", ð: "d", ø: "o", ł: "l", ħ: "h", ŧ: "t", ı: "i", ŋ: "n", ə: "e",
  æ: "ae", œ: "oe", ß: "ss", þ: "th", ς: "σ", "’": "'", ʼ: "'",
};

/**
 * The text in lower case and without accents. Marks outside U+0300 to U+036F stay, because in
 * scripts such as Devanagari and Thai they are the vowels.
 * @param {string} text
 */
export const searchKey = (text) =>
  [...text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "")]
    .map((letter) => PLAIN_LETTERS[letter] ?? letter).join("");
