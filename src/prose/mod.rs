//! The one reading of a page's language: its tokens, words and sentences, and what they say of a
//! figure. No rule and no pin splits text by itself.

mod agreement;
mod assertion;
mod bounds;
mod directions;
mod ignored;
mod lexer;
mod lexicon;
mod numbers;
mod page;
mod tex;
mod token;

pub use agreement::{Change, article, counted_words, plurals};
pub use assertion::why_not_asserted;
pub use bounds::{Bound, Limit};
pub use directions::{Way, Wording};
pub use ignored::Ignored;
pub use lexicon::{Direction, Sense, Tag, Word};
pub use numbers::Mention;
pub use page::{Prose, Text};
pub use tex::is_tex_arithmetic;
pub use token::{Endings, Gap, Kind, Tokens};
