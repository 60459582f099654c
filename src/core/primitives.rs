//! The functions that cannot be written as formulas. Their descriptions are in `library/`.

use super::context::{Context, Fuel, Outcome};
use super::fold::{PRODUCT, SUM};
use super::limits::{MAX_DIGITS, MAX_ITEMS, STEPS_FOR_LOGARITHM, STEPS_FOR_POWER};
use super::operators::power;
use super::{Fault, FormulaError, Number, Value, angles, calendar, chance, dated, irr, lists};
use crate::order::Order;

/// Gets as many arguments as its signature has, and lists exactly where that says so.
pub type Primitive = fn(&[Value], &mut Context) -> Outcome;

pub const PRIMITIVES: &[(&str, Primitive)] = &[
    ("undefined", undefined),
    // Where units are checked, no call of it is left.
    ("magnitude", |_, _| {
        Err(FormulaError::needs_units("`magnitude`"))
    }),
    ("abs", |it, _| Ok(like(&it[0], it[0].number()?.abs()))),
    ("floor", |it, _| Ok(it[0].number()?.floor().into())),
    ("round", round),
    ("sqrt", sqrt),
    ("ln", |it, context| {
        context.fuel.spend(STEPS_FOR_LOGARITHM)?;
        Ok(it[0].number()?.ln(context.fuel.irrational_digits())?.into())
    }),
    ("exp", |it, context| {
        context.fuel.spend(STEPS_FOR_POWER)?;
        Ok(it[0]
            .number()?
            .exp(context.fuel.irrational_digits())?
            .into())
    }),
    ("sin", angles::sin),
    ("atan", angles::atan),
    ("gcd", |it, context| divisors(it, &mut context.fuel, false)),
    ("lcm", |it, context| divisors(it, &mut context.fuel, true)),
    ("_normal", chance::normal),
    ("_beta_fraction", chance::beta_fraction),
    ("count", |it, _| {
        Ok(Number::from(it[0].list()?.items.len() as i64).into())
    }),
    ("sum", |it, context| {
        SUM.total(it[0].list()?, &mut context.fuel)
    }),
    ("product", |it, context| {
        PRODUCT.total(it[0].list()?, &mut context.fuel)
    }),
    ("running_sum", |it, context| {
        SUM.running(it[0].list()?, &mut context.fuel)
    }),
    ("running_product", |it, context| {
        PRODUCT.running(it[0].list()?, &mut context.fuel)
    }),
    ("running_max", running_max),
    ("min", |it, context| {
        extreme(it, &mut context.fuel, Number::lt)
    }),
    ("max", |it, context| {
        extreme(it, &mut context.fuel, Number::gt)
    }),
    ("sort", sort),
    ("range", range),
    ("irr", |it, context| {
        irr::irr(it[0].list()?, &mut context.fuel)
    }),
    ("at", dated::at),
    ("between", dated::between),
    ("monthly", dated::monthly),
    ("on_dates_of", dated::on_dates_of),
    ("undated", dated::undated),
    ("dates", dated::dates),
    ("add_days", calendar::add_days),
    ("add_months", calendar::add_months),
    ("days_between", |it, _| {
        Ok(calendar::days_between(it[0].day()?, it[1].day()?).into())
    }),
    ("year", |it, _| {
        Ok(Number::from(i64::from(it[0].day()?.year())).into())
    }),
];

/// `number`, shown as `model` is.
fn like(model: &Value, number: Number) -> Value {
    let percent = model.is_percent();
    Value::Number { number, percent }
}

fn undefined(arguments: &[Value], _: &mut Context) -> Outcome {
    Err(match &arguments[0] {
        Value::Text(reason) => FormulaError::undefined(&**reason),
        other => other.is_not("a reason in quotes"),
    })
}

fn sqrt(arguments: &[Value], context: &mut Context) -> Outcome {
    let half = Number::decimal(5, -1);
    Ok(power(arguments[0].number()?, &half, &mut context.fuel)?.into())
}

fn round(arguments: &[Value], context: &mut Context) -> Outcome {
    let places = match arguments.get(1) {
        Some(places) if !places.number()?.is_integer() => {
            return Err(places.is_not("a whole number of places"));
        }
        Some(places) => places.number()?.to_i64(),
        None => Some(0),
    };
    let Some(places) = places.filter(|places| places.unsigned_abs() <= MAX_DIGITS as u64) else {
        let message = format!("a number has at most {MAX_DIGITS} places");
        return Err(FormulaError::new(Fault::Limit, message));
    };
    let rounded = arguments[0]
        .number()?
        .round(places as i32, context.rounding);
    context.fuel.spend_on(&rounded)?;
    context.fuel.spend(places.unsigned_abs() as usize / 8)?;
    Ok(like(&arguments[0], rounded))
}

fn running_max(arguments: &[Value], context: &mut Context) -> Outcome {
    let list = arguments[0].list()?;
    let mut peak = 0;
    lists::build(list, |position| {
        if list.items[position].number()? > list.items[peak].number()? {
            peak = position;
        }
        context.fuel.spend_on(list.items[peak].number()?)?;
        context.fuel.spend_on_copy(&list.items[peak])?;
        Ok(list.items[peak].clone())
    })
}

/// One value for the values of one list, or for several arguments, whose lists go element by element.
fn reduce(
    arguments: &[Value],
    mut of: impl FnMut(&Value, &mut dyn Iterator<Item = &Value>) -> Outcome,
) -> Outcome {
    let mut of_all = |values: &mut dyn Iterator<Item = &Value>| match values.next() {
        Some(first) => of(first, values),
        None => Err(FormulaError::undefined("the list is empty")),
    };
    if let [only] = arguments {
        return of_all(&mut only.list()?.items.iter());
    }
    match lists::pattern(arguments.iter())? {
        None => of_all(&mut arguments.iter()),
        Some(pattern) => lists::build(pattern, |position| {
            of_all(&mut arguments.iter().map(|it| lists::element(it, position)))
        }),
    }
}

/// The first value that no other `beats`.
fn extreme(arguments: &[Value], fuel: &mut Fuel, beats: fn(&Number, &Number) -> bool) -> Outcome {
    reduce(arguments, |first, others| {
        let mut best = first;
        fuel.spend_on(best.number()?)?;
        for value in others {
            fuel.spend_on(value.number()?)?;
            if beats(value.number()?, best.number()?) {
                best = value;
            }
        }
        Ok(best.clone())
    })
}

/// The greatest common divisor, or the least common multiple.
fn divisors(arguments: &[Value], fuel: &mut Fuel, is_multiple: bool) -> Outcome {
    reduce(arguments, |first, others| {
        let mut result = first.whole()?.abs();
        for value in others {
            let next = value.whole()?.abs();
            fuel.spend_on((&result).max(&next))?;
            // Their quotient in lowest terms shows what they do not share.
            result = match result.checked_div(&next).map(|it| it.fraction()) {
                Some((own, _)) if is_multiple => (own * next).bounded()?,
                Some((_, other)) => next.checked_div(&other).unwrap_or_default(),
                None if is_multiple => Number::ZERO,
                None => result,
            };
        }
        Ok(result.into())
    })
}

fn sort(arguments: &[Value], context: &mut Context) -> Outcome {
    let items = &arguments[0].list()?.items;
    for item in items {
        // Each element is compared many times, but a comparison is cheaper than a step.
        (0..4).try_for_each(|_| context.fuel.spend_on(item.number()?))?;
    }
    let mut items = items.clone();
    items.order_by(|a, b| a.as_number().cmp(&b.as_number()));
    Ok(items.into())
}

fn range(arguments: &[Value], context: &mut Context) -> Outcome {
    let (first, last) = (arguments[0].number()?, arguments[1].number()?);
    let one = Number::ONE;
    let step = arguments.get(2).map_or(Ok(&one), Value::number)?;
    let steps = (last - first).checked_div(step);
    let steps = steps.ok_or_else(|| FormulaError::undefined("a step of 0 gets nowhere"))?;
    let count = (steps.floor() + Number::ONE).max(Number::ZERO).to_i64();
    let Some(count) = count.filter(|count| *count <= MAX_ITEMS as i64) else {
        return Err(lists::too_long());
    };
    let percent = arguments.iter().any(Value::is_percent);
    let items = (0..count).map(|taken| {
        let number = (first + &(step * &taken.into())).bounded()?;
        context.fuel.spend_on(&number)?;
        let item = Value::Number { number, percent };
        context.fuel.spend_on_copy(&item).map(|()| item)
    });
    Ok(items.collect::<Result<Vec<_>, FormulaError>>()?.into())
}
