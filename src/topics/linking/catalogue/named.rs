//! The 8 x 8 entries that have names, each the way round that its sources print it.

use serde::Serialize;

use super::{Entry, Group};
use crate::board::{Board, Cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Name {
    /// Vandermonde's four circuits of 1771, under either group
    Vandermonde,
    /// The two circuits of 32 moves that he made from them, under either group
    VandermondePairs,
    /// Aladdin's quarterboard, oblique
    Aladdin,
    /// Dudeney's quarters, each with one square attached by a corner, oblique
    Dudeney,
    /// Case C of Jelliss's notes, whose circuits do not cross themselves, oblique
    CaseC,
}

impl Name {
    const fn path(self) -> &'static str {
        match self {
            Self::Vandermonde => "a1 b3 c1 a2 b4 d3 e5 c6 d8 b7 a5 c4 d2 b1 a3 c2 a1",
            Self::VandermondePairs => "a1 b3 c1 a2 b4 d3 e5 f3 e1 g2 h4 f5 e7 g8 h6 f7 h8",
            Self::Aladdin => "a1 b3 a5 c4 b2 a4 c5 a6 b4 a2 c3 b1 a3 b5 d4 c2 a1",
            Self::Dudeney => "a1 b3 a5 c4 a3 b1 d2 e4 c3 a4 b2 d3 c1 a2 b4 c2 a1",
            Self::CaseC => "a1 b3 d2 e4 c5 a6 b8 d7 f6 g8 h6 f5 h4 g2 e1 c2 a1",
        }
    }

    pub const fn title(self) -> &'static str {
        match self {
            Self::Vandermonde => "Vandermonde",
            Self::VandermondePairs => "Vandermonde's pairs",
            Self::Aladdin => "Aladdin's quarterboard",
            Self::Dudeney => "Dudeney",
            Self::CaseC => "Case C",
        }
    }

    pub const fn is_direct_too(self) -> bool {
        matches!(self, Self::Vandermonde | Self::VandermondePairs)
    }

    /// The name of an entry, whichever way round it lies.
    pub fn of(entry: &Entry) -> Option<Self> {
        let all =
            [Self::Vandermonde, Self::VandermondePairs, Self::Aladdin, Self::Dudeney, Self::CaseC];
        all.into_iter().find(|name| {
            name.entry(entry.board, entry.group).is_some_and(|named| {
                named.path == entry.path || named.mirror_path().eq(entry.path.iter().copied())
            })
        })
    }

    /// The entry of this name under a group, if it has one on this board.
    pub fn entry(self, board: &Board, group: Group) -> Option<Entry<'_>> {
        let path = || self.path().split(' ').filter_map(Cell::from_algebraic).collect();
        let exists = (board.width(), board.height()) == (8, 8)
            && (self.is_direct_too() || group == Group::Oblique);
        exists.then(|| Entry { board, group, path: path() })
    }
}
