/* The words of Quake III's text files: .skin, .shader and animation.cfg. */
#pragma once

#include "base/text.h"

/* Takes the next word off `rest`, past blanks and both kinds of comment. A brace is a word of its
 * own, and quotes keep a word together and are dropped. Returns false once the text runs out. */
bool q3_take_word(span *rest, span *word);

/* The same, but the word is empty if the line holds no more. */
span q3_take_argument(span *rest);

void q3_skip_line(span *rest);

/* Takes all up to the brace that closes an open one. */
span q3_take_block(span *rest);
