//! The languages, and the Fluent files in `locales` that turn phrases into their sentences.

use std::{borrow::Cow, collections::BTreeSet, fmt, str::FromStr, sync::OnceLock};

use fluent_bundle::{
    FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle, types::FluentType,
};
use fluent_syntax::ast::Entry;

use super::phrase::{Phrase, Value, say};

macro_rules! languages {
    ($($code:literal),*) => {
        [$(($code, concat!(
            include_str!(concat!("../../locales/", $code, "/names.ftl")),
            include_str!(concat!("../../locales/", $code, "/moves.ftl")),
            include_str!(concat!("../../locales/", $code, "/scenes.ftl")),
            include_str!(concat!("../../locales/", $code, "/summaries.ftl")),
            include_str!(concat!("../../locales/", $code, "/screens.ftl")),
            include_str!(concat!("../../locales/", $code, "/pages.ftl")),
        ))),*]
    };
}

/// Each language's code and messages. English comes first.
const SOURCES: &[(&str, &str)] = &languages!["en", "de", "es", "fr"];
const SAN_LETTERS: &str = "KQRBN";

type Bundle = FluentBundle<FluentResource>;

/// A language that stories can be told in. The default is English.
///
/// ```
/// use plytale_story::words::Language;
///
/// let german: Language = "de-AT".parse()?;
/// assert_eq!(german.moves("Nf3 Qxd8+"), "Sf3 Dxd8+");
/// assert!("xx".parse::<Language>().is_err());
/// # Ok::<(), plytale_story::words::UnknownLanguage>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Language(usize);

/// The error for a code that is no known language's. Its message lists the codes that are.
#[derive(Debug, thiserror::Error)]
#[error("the known languages are {}", Language::all().map(Language::code).collect::<Vec<_>>().join(", "))]
pub struct UnknownLanguage;

impl Language {
    /// The language that stories are stored in.
    pub const ENGLISH: Language = Language(0);

    /// Every language, English first.
    pub fn all() -> impl Iterator<Item = Language> {
        (0..SOURCES.len()).map(Language)
    }

    /// Its two-letter code, such as `es`.
    pub fn code(self) -> &'static str {
        SOURCES[self.0].0
    }

    /// Moves in SAN, with this language's piece letters in place of the English ones.
    pub fn moves(self, sans: &str) -> String {
        let letters = self.constant(say!("piece-letters").id);
        let own = |letter| SAN_LETTERS.find(letter).and_then(|at| letters.split(' ').nth(at));
        sans.chars().map(|c| own(c).map_or_else(|| c.to_string(), str::to_owned)).collect()
    }

    pub(super) fn sentence(self, phrase: &Phrase) -> String {
        self.form(phrase, None).unwrap_or_else(|| format!("{{{}}}", phrase.id))
    }

    pub(super) fn paragraph(self, sentences: &[Phrase]) -> String {
        sentences.iter().map(|phrase| self.sentence(phrase)).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn message_ids(self) -> impl Iterator<Item = &'static str> {
        let lines = SOURCES[self.0].1.lines().filter(|line| line.starts_with(char::is_alphabetic));
        lines.filter_map(|line| line.split(' ').next())
    }

    /// A message that is plain text.
    pub(super) fn constant(self, id: &str) -> &'static str {
        let pattern = self.bundle().get_message(id).and_then(|message| message.value());
        match pattern.map(|pattern| self.bundle().format_pattern(pattern, None, &mut Vec::new())) {
            Some(Cow::Borrowed(text)) => text,
            _ => "{}",
        }
    }

    /// A message with each variable left in it, as `{$name}`.
    pub(super) fn template(self, id: &str) -> Option<String> {
        let pattern = self.bundle().get_message(id)?.value()?;
        Some(self.bundle().format_pattern(pattern, None, &mut Vec::new()).into_owned())
    }

    /// A phrase's message, or one of its attributes. Fluent marks a fault in the text, with braces.
    fn form(self, phrase: &Phrase, attribute: Option<&str>) -> Option<String> {
        let message = self.bundle().get_message(phrase.id)?;
        let pattern = match attribute {
            Some(name) => message.get_attribute(name)?.value(),
            None => message.value()?,
        };
        let variables: FluentArgs =
            phrase.variables.iter().map(|(name, value)| (*name, self.variable(value))).collect();
        Some(self.bundle().format_pattern(pattern, Some(&variables), &mut Vec::new()).into_owned())
    }

    fn variable(self, value: &Value) -> FluentValue<'_> {
        match value {
            Value::Phrase(phrase) => FluentValue::Custom(Box::new(Slot(phrase.clone(), self))),
            Value::Moves(sans) => self.moves(sans).into(),
            Value::Text(text) => text.as_str().into(),
            Value::Number(number) => number.into(),
        }
    }

    fn bundle(self) -> &'static Bundle {
        static BUNDLES: [OnceLock<Bundle>; SOURCES.len()] =
            [const { OnceLock::new() }; SOURCES.len()];
        BUNDLES[self.0].get_or_init(|| self.load())
    }

    fn load(self) -> Bundle {
        let (code, source) = SOURCES[self.0];
        let resource = FluentResource::try_new(source.to_owned()).map_err(|(_, errors)| errors);
        let resource = resource.expect("the built-in messages are well formed");
        let forms: BTreeSet<String> = (resource.entries())
            .filter_map(|entry| if let Entry::Message(own) = entry { Some(own) } else { None })
            .flat_map(|message| message.attributes.iter().map(|form| form.id.name.to_owned()))
            .collect();
        let mut bundle = Bundle::new_concurrent(Vec::from_iter(code.parse().ok()));
        // The marks that isolate right-to-left text would show in terminals and PGN readers.
        bundle.set_use_isolating(false);
        bundle.add_resource(resource).expect("no message is defined twice");

        let mut add = |name: &str, function: Function| {
            let added = bundle.add_function(name, move |values, _| {
                function(values).map_or(FluentValue::Error, FluentValue::from)
            });
            added.expect("no form has the name of a function");
        };
        add("ID", Box::new(|values| Some(Slot::of(values.first()?)?.0.id.to_owned())));
        add("CAP", Box::new(|values| text_of(values.first()?).map(|text| capitalised(&text))));
        add(
            "INITIAL",
            Box::new(|values| Some(text_of(values.first()?)?.chars().take(1).collect())),
        );
        add("COMPOUND", Box::new(move |values| Some(self.is_compound(values).to_string())));
        for form in forms {
            let name = form.to_uppercase();
            let inflect =
                move |values: &[FluentValue]| self.form(&Slot::of(values.first()?)?.0, Some(&form));
            add(&name, Box::new(inflect));
        }
        bundle
    }

    /// Whether any of these has parts of its own, so that a comma must set it off.
    fn is_compound(self, values: &[FluentValue]) -> bool {
        let and = self.constant(say!("and").id);
        let mut texts = values.iter().filter_map(text_of);
        texts.any(|text| text.contains(',') || text.split(' ').any(|word| word == and))
    }
}

/// What a message may call. `None` is a fault in the message.
type Function = Box<dyn Fn(&[FluentValue]) -> Option<String> + Send + Sync>;

fn text_of(value: &FluentValue) -> Option<String> {
    match value {
        FluentValue::String(text) => Some(text.to_string()),
        other => Slot::of(other).map(|Slot(phrase, language)| language.sentence(phrase)),
    }
}

fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map_or_else(String::new, |first| first.to_uppercase().chain(chars).collect())
}

/// A phrase as a variable of another message, which may ask for any of its forms.
#[derive(Clone, Debug, PartialEq)]
struct Slot(Phrase, Language);

impl Slot {
    fn of<'a>(value: &'a FluentValue) -> Option<&'a Slot> {
        let FluentValue::Custom(custom) = value else { return None };
        custom.as_ref().as_any().downcast_ref()
    }
}

impl FluentType for Slot {
    fn duplicate(&self) -> Box<dyn FluentType + Send> {
        Box::new(self.clone())
    }

    fn as_string(&self, _: &intl_memoizer::IntlLangMemoizer) -> Cow<'static, str> {
        self.1.sentence(&self.0).into()
    }

    fn as_string_threadsafe(
        &self,
        _: &intl_memoizer::concurrent::IntlLangMemoizer,
    ) -> Cow<'static, str> {
        self.1.sentence(&self.0).into()
    }
}

/// A region, as in `es-MX`, makes no difference.
impl FromStr for Language {
    type Err = UnknownLanguage;

    fn from_str(tag: &str) -> Result<Language, UnknownLanguage> {
        let code = tag.split(['-', '_']).next().unwrap_or_default();
        Language::all().find(|own| own.code().eq_ignore_ascii_case(code)).ok_or(UnknownLanguage)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}
