//! What else is known of a word, beside its part.

classes! {
    Tag {
        /// Gives a figure its sign inside a pin, but has other meanings elsewhere.
        Leaning = "over/under over/short ahead/behind better/worse richer/poorer premium/discount
            extra/off surplus/shortfall surplus/deficit gains/losses rebound/drawdown adds/sheds
            added/shed beats/trails beat/trailed leads/lags outperforms/underperforms
            outperformed/underperformed warmer/colder warmer/cooler hotter/colder stronger/weaker
            boost/cut boosts/cuts climb/slip rallies/crashes expands/contracts
            expansion/contraction improved/worsened appreciation/depreciation plus/minus
            positive/negative",
        /// May stand between a direction word and its figure.
        Padding = "by of a an another further just only some full well back again nearly almost it",
        Hedge = "",
        /// Those of [`crate::figure::number_names`].
        Number = "",
        Twofold = "double doubled doubles doubling halve halved halves halving twice",
        Threefold = "triple tripled triples tripling trebled thrice",
        Fourfold = "quadruple quadrupled quadruples quadrupling",
        /// A full stop after it ends no sentence.
        Abbreviation = "vs approx inc corp co ltd no jan feb mar apr jun jul aug sep sept oct nov
            dec mr mrs dr st",
        /// Starts a new clause, and so is never part of a unit.
        Clause = "so because since then thus hence therefore if but while when where which is are
            was were be has have had means meaning gives giving makes making leaving equals get
            gets or",
        /// May stand between a plus or a minus and its operand: `50 − the 12 that burst`.
        Determiner = "the his her its their another",

        Negation = "not no never cannot",
        Falsity = "false falsely untrue wrong wrongly incorrect incorrectly mistake mistaken
            mistakenly erroneous erroneously typo misprint absurd nonsense contradiction
            impossible fallacy invalid slogan tempting naively",
        /// After a negation, it calls something false.
        Truth = "true correct right case hold mean say write",
        /// What may be called false: `the wrong answer`.
        Saying = "answer equation statement result sum calculation working step conclusion",
        /// Puts what follows in someone else's mouth.
        Reporting = "claim claims claimed believe believes believed insist insists think thinks
            thought whether imagine pretend deny denies",

        /// Does something to the number after it: `twice 3 + 4 = 10`.
        OperatesBefore = "twice thrice half double triple times plus minus negative less sqrt root
            log ln lg exp sin cos tan abs floor ceil ceiling round max min gcd lcm choose div pi",
        /// Does so with `of`: `half of 10 + 2 = 7`.
        OperatesWithOf = "half third thirds quarter quarters fourth fourths fifth fifths tenth
            tenths root square cube power log logarithm reciprocal inverse factorial floor ceiling
            percent out instead digit digits",
        /// Changes the value of the number before it: `3 squared`, `4 hundred`, `2 pi`.
        OperatesAfter = "squared cubed factorial pi tens hundred hundreds thousands grand mil mio
            bil half halves third thirds fourth fourths fifth fifths sixths eighths tenth tenths
            hundredths thousandths sqrt log ln sin cos tan choose raised repeating recurring am pm
            o'clock o’clock plus minus multiplied divided db bc bce ad",
        /// Says that a result may be rounded either way.
        Rounding = "rounded rounding truncate truncates truncated truncating truncation floor
            ceiling remainder nearest integer significant",
        /// Implies that sums wrap round or stop at a limit, or that `+` is no addition.
        OtherArithmetic = "clock midnight noon weekday bearing heading overflow overflows underflow
            underflows wrap wraps wrapping wraparound byte unsigned saturates saturating saturation
            xor bitwise boolean concatenation concatenates concatenated string strings",
        /// Says what a piece of code does when it is run.
        Running = "evaluate evaluates evaluated returns yields gives produces fails fail failing
            error throws raises panics assert asserts assertion condition expression comparison",
        /// After `3-1`, it makes a score.
        Score = "win victory loss defeat draw lead record score",

        /// After `a year`, it makes a date and not a rate.
        AfterDate = "ago earlier before later prior",
        /// `up` or `down` after it gives no direction.
        Phrasal = "speed speeds sped slow slows slowed make makes made use uses used free frees
            freed give gives gave put puts set sets",
        /// After a factor, it compares two speeds.
        Pace = "faster slower quicker speedup speed-up slowdown",
        /// Its object may be an amount, so `lost from 3 to 7 kg` is a range.
        Amassing = "lost lose loses losing loss losses gained gain gains gaining shed sheds",
        /// After a level, it only says how that came about, as most words in `-ed` do.
        Narrating = "we they company sold paid spent held made built outstanding",
        /// A level so described is no earlier level of the same thing.
        Notional = "expected forecast forecasted projected estimated planned anticipated budgeted
            targeted predicted required adjusted restated guided allowed needed proposed",
        /// Stands for whatever was named before: `the December balance of $5`.
        Generic = "balance amount figure linked",
        /// Dates a level as the earlier one.
        Earlier = "prior previous preceding last ago earlier before same comparable corresponding",
        /// Says on what terms a change is measured.
        Terms = "compounded cagr annualized annualised annually organically sequentially reinvested",
        /// Does so before a change, or after a preposition: `on an organic basis`.
        Basis = "compound organic constant sequential split leverage leveraged",
        /// Straight before a change, makes it a rate over time or a change of something else.
        Rate = "annual average yearly monthly weekly daily quarterly currency adjusted underlying at",
        /// After a change, opens the terms on which it is measured.
        Restriction = "after excluding including without if when since before adjusted once",
        /// After it, a level may be only a part of what changed.
        Partial = "including includes included excluding despite offset dividends",
        /// Goes up as its number goes down, or leaves its sign to the words.
        Inverted = "rank ranks ranking rankings place position chart charts priority niceness speed
            performance throughput efficiency precision accuracy resolution tolerance frequency
            magnitude version loss losses deficit used negative depth short currency exchange
            dollar euro yen yuan rupee peso lira rouble ruble",
        /// The last of these before a level gives its sign.
        Polarity = "loss losses gain gains income profit expense expenses benefit deficit surplus
            used provided",
        /// What was varied, as in `fell 40% from 4 to 8 threads`.
        Axis = "threads cores workers nodes processes cpus gpus epochs years replicas shards
            clients connections iterations layers",
        /// A level so described need not be the one that a change is measured from.
        Extreme = "peak high low record",
        /// A change over it is not measured from a year ago. So are the months.
        ShortPeriod = "today yesterday monday tuesday wednesday thursday friday week month",
        /// By it, one change makes another: `a 10% rise in price pushes demand from …`.
        Mover = "push pushes pushed lift lifts lifted send sends sent drive drives drove pull pulls
            pulled shift shifts shifted take bring turn turns turned drag drags dragged bumps
            bumped boosts can could might",
        /// What a gain is itself a change of, in `a 20% gain takes the price from …`.
        Holding = "price stock share index value balance fund portfolio investment",
        /// Its object is what changes. That of `drop` or `cut` may be removed.
        Transitive = "increase increases increased increasing decrease decreases decreased
            decreasing reduce reduces reduced reducing reduction raise raises raised raising lowers
            lowered lowering slashed hike hiked",
        /// Names a change that is measured from the levels' mean, or in logarithms.
        OtherMethod = "midpoint elasticity logarithm logarithms logarithmic log",

        /// Names the items of a list, whatever stands before it.
        Item = "steps things ways reasons options rules tips points items parts stages phases kinds
            types categories approaches principles questions examples cases choices benefits
            advantages drawbacks problems goals ideas lessons factors conditions requirements
            alternatives mistakes ingredients tasks methods modes strategies differences caveats
            flavors flavours takeaways criteria possibilities components features forms situations
            purposes variants changes issues techniques concepts areas scenarios limitations
            solutions habits facts sections topics",
        /// Names a subsection or a label that is beside the items, and none of them.
        Aside = "summary conclusion conclusions introduction overview background note notes tip
            warning caution important references links see example examples faq next recap bonus
            comparison recommendation footnotes sources acknowledgements further related
            ingredients method reading homework setup usage results",
        /// In brackets after a heading, it gives the section's worth or size, and not its parts.
        Worth = "points pts marks credits players people servings stars votes pages words portions
            lectures classes sessions runs iterations samples",
        /// Measures or groups, so that a list below is of something else.
        Extent = "times spaces characters digits lines levels dimensions groups sets",
        /// Straight before a count, says that what is counted will be listed.
        Introducer = "are were has have had contains includes include offers provides supports
            defines exposes comprises involves need needs requires accepts receives takes exports
            introduces covers into support offer provide contain define cover use uses",
        /// Shortly before a count, makes it a limit, a part, or a choice among the items.
        Limiter = "least most than to or about around roughly over under first last any every other
            another between top choose pick select and nearly almost for both",
        /// Says that a list may hold more, less, or something else.
        Loosener = "including example instance such like among some each plus but if when except e
            eg notably however per compare comparing difference between respectively where because
            so differ common",

        Total = "total totals sum subtotal subtotals",
        /// The same in other languages, which no rule reads, but a pinned column must.
        ForeignTotal = "summe gesamt insgesamt somme suma totale totaal",
        /// Beside `Total`, leaves it the plain sum of its column.
        PlainTotal = "grand sub in overall amount due cost costs spend spending budget",
        /// A row so named may be taken away, though it has no minus.
        Deduction = "less minus discount discounts refund refunds returns rebate credit coupon
            deduction deductions deposit paid tax taxes fee fees cost costs expenses depreciation
            withdrawals savings",
        /// A column or a row so named does not add up.
        NotAdded = "average avg mean median max maximum min minimum peak unique distinct cumulative
            running balance ratio rate return growth speedup deviation sd std stddev error id rank
            multiplier factor",
        /// A row so named is worked out from the other rows, each column by itself.
        Summary = "average avg mean median geomean max maximum min minimum overall all sd stddev",
        /// A column so named is a product. So may a `Total` be.
        Outlay = "amount cost value revenue sales pay product extended area",
        /// A column so named is a difference, in its own unit or in percent.
        Gap = "difference diff delta gap net margin variance remaining behind saved gd",
        /// A column so named is a quotient.
        Quotient = "ratio speedup speed-up slowdown factor multiple relative per rate density average avg
            share percent percentage pct proportion fraction",
        /// Beside a table, says that its rows are only some of those in the total.
        Selection = "top largest biggest selected excerpt overlap",
        /// In or beside a table, says that whole numbers are rounded.
        Rounded = "rounded rounding thousand thousands million millions billion billions bn percent
            percentage share approx approximate estimated",
    }
}
