//! Words by the part that they play in a sentence about figures.

classes! {
    Word {
        /// A direction that is never a noun.
        Verb = "rose/fell risen/fallen rises/falls rises/drops rose/dropped increased/decreased
            increases/decreases increased/declined increases/declines increased/reduced
            increases/reduces grew/shrank grown/shrunk grows/shrinks grow/shrink grow/reduce
            gained/lost rises/loses grow/lose climbed/slid climbs/slides climbed/slipped
            climbs/slips climbed/sank risen/sunk climbs/sinks rose/dipped rises/dips
            jumped/plunged jumps/plunges surged/slumped surges/slumps soared/tumbled soars/tumbles
            soar/tumble soar/sink soar/plummet skyrocketed/plummeted soars/plummets spiked/dived
            leapt/collapsed leaped/tanked rallied/crashed raised/lowered raises/cuts raises/lowers
            boosted/slashed hiked/trimmed expanded/contracted expands/shrinks swelled/dwindled
            appreciated/depreciated appreciates/depreciates doubled/halved tripled/halved
            gained/shed rises/sheds",
        /// A direction that is a noun or a bare verb.
        Noun = "rise/fall rise/drop increase/decrease increase/decline increase/reduction
            growth/decline raise/cut hike/cut rise/dip climb/slide jump/plunge surge/slump
            rally/crash rally/drawdown uptick/downturn markup/markdown",
        Participle = "rising/falling rising/dropping increasing/decreasing increasing/declining
            increasing/reducing growing/shrinking gaining/losing climbing/sliding climbing/sinking
            jumping/plunging soaring/plummeting surging/tumbling raising/lowering raising/cutting",
        /// It may also belong to a verb, as in `set up`.
        Particle = "up/down",
        /// A direction that may also name a level.
        Outcome = "gain/loss gains/loss profit/loss profit/discount",
        Comparative = "above/below higher/lower more/less more/fewer larger/smaller bigger/smaller
            greater/smaller dearer/cheaper heavier/lighter longer/shorter taller/shorter
            wider/narrower",
        /// A move in either direction.
        Change = "change changed changes",
        /// A change that may be measured in some other way.
        Vague = "improved improves improvement worsened return difference saving savings widened
            narrowed recovered rebounded advanced",
        Go = "go goes going went gone move moves moved moving edged ticked inched shot came",
        From = "from",
        To = "to reaching totaling totalling",
        Versus = "compared versus vs against",
        Than = "than",
        /// With `at`, it stands for `from`.
        Start = "bought buy buys purchased opened opens started starts start began begins",
        /// With `at`, it stands for `to`.
        End = "sold sell sells closed closes ends finished finishes",
        Link = "is are was were be been has have had represents represented representing
            reflecting means meaning marks marking equals totaled totalled amounted amounting stood stands
            reflects showing indicating constituting equating equates translating translates
            that",
        Need = "takes took need needs requires brings brought",
        By = "by",
        Of = "of",
        Per = "per",
        Or = "or",
        And = "and",
        Article = "a an the its their our his her your my",
        Preposition = "in for at on during as over",
        /// Part of a date, or a unit.
        Period = "year years quarter quarters month months week weeks day days decade period
            periods",
        /// Says when, or says nothing. So do months, hedges and small numbers.
        Filler = "monday tuesday wednesday thursday friday saturday sunday spring summer autumn
            winter today yesterday now then fiscal calendar fy q ended ending end beginning same
            prior previous preceding last past this current comparable corresponding earlier ago
            before later first second third fourth half yoy respectively reported recorded just
            only exactly nearly almost slightly sharply significantly substantially steadily
            modestly further also again back record total net full level high low peak it which
            you will would basis absolute",
        /// Starts a reason or a new clause.
        Break = "but while whereas although though because since when if unless after until so
            due primarily mainly largely mostly principally partially partly driven attributable
            resulting resulted result owing thanks offset despite including includes included
            excluding with without ranged ranges ranging range varied varies vary varying anywhere
            between where following causes caused leads led",
        Other = "",
    }
}

impl Word {
    /// Whether its direction holds wherever it stands. A word that only leans one way has another
    /// part.
    pub fn is_directed(self) -> bool {
        use Word::*;
        matches!(
            self,
            Verb | Noun | Participle | Particle | Outcome | Comparative
        )
    }

    /// Whether it ends the phrase that a figure opens: `80 after the fall`.
    pub fn ends_phrase(self) -> bool {
        use Word::*;
        matches!(self, Preposition | From | To | Of | By | Than | Versus)
            || matches!(self, Article | And | Or | Link | Break)
    }
}
