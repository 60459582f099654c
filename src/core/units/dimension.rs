//! What kind of thing a unit measures: length, length over time, dollars.

/// Powers are counted in twelfths, so that square and cube roots stay whole.
pub const WHOLE: i32 = 12;

/// The power of each base, in order of their names, and none of them zero.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Dimension(Vec<(&'static str, i32)>);

impl Dimension {
    pub(super) const NONE: Self = Self(Vec::new());

    pub(super) fn base(name: &'static str) -> Self {
        Self(vec![(name, WHOLE)])
    }

    /// This times the other to a power, which is in twelfths.
    pub(super) fn with(mut self, other: &Self, power: i32) -> Self {
        for (base, own) in &other.0 {
            let added = own * power / WHOLE;
            match self.0.binary_search_by_key(base, |it| it.0) {
                Ok(at) => self.0[at].1 += added,
                Err(at) => self.0.insert(at, (base, added)),
            }
        }
        self.0.retain(|(_, power)| *power != 0);
        self
    }

    pub fn raised(&self, power: i32) -> Self {
        Self::default().with(self, power * WHOLE)
    }

    pub fn times(&self, other: &Self) -> Self {
        self.clone().with(other, WHOLE)
    }

    pub fn is_none(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn power_of(&self, base: &str) -> i32 {
        self.0.iter().find(|it| it.0 == base).map_or(0, |it| it.1)
    }

    pub fn bases(&self) -> Vec<&'static str> {
        self.0.iter().map(|it| it.0).collect()
    }

    pub fn whole_power(&self, base: &str) -> i32 {
        self.power_of(base) / WHOLE
    }

    /// The base that is all of it: `length`, `time`, `USD`.
    pub fn as_base(&self) -> Option<&'static str> {
        match self.0[..] {
            [(base, WHOLE)] => Some(base),
            _ => None,
        }
    }

    /// Whether it is one currency, whose base is its code.
    pub fn is_money(&self) -> bool {
        (self.as_base()).is_some_and(|base| base.starts_with(char::is_uppercase))
    }

    pub fn is_time(&self) -> bool {
        matches!(self.as_base(), Some("time" | "calendar"))
    }

    pub fn is_per_time(&self) -> bool {
        self.raised(-1).is_time()
    }

    /// Whether the two measure one thing, angles aside, as `rad/s × m` and a speed do.
    pub(super) fn is_like_but_for_angles(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| it.0.iter().filter(|it| it.0 != "angle"));
        own.clone().next().is_some() && own.eq(others)
    }
}
