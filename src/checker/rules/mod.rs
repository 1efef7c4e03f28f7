//! Justifying clauses. Suppose every literal false; the clause's rule must find a contradiction.
//!
//! The rules here hold for every type of problem. The rest belong to the problem's
//! [`OwnRules`].

mod budget;
mod count;
mod site;
mod sum;
mod supposed;
mod term;

use crate::checker::declarations::Declarations;
use crate::checker::fault::Result;
use crate::checker::lrat::Literal;
use crate::checker::problem::OwnRules;
use crate::checker::rules::site::SiteRule;
pub(crate) use crate::checker::rules::supposed::Supposed;
use crate::checker::watch::Watch;
use crate::checker::words::Words;

/// Justifies one clause after another, reusing its memory.
pub(crate) struct Judge<'a> {
    own_rules: &'a dyn OwnRules,
    supposed: Supposed<'a>,
    site_rule: SiteRule,
    clause: Vec<Literal>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(
        declarations: &'a Declarations<'a>,
        own_rules: &'a dyn OwnRules,
        watch: &'a Watch<'a>,
    ) -> Self {
        Self {
            own_rules,
            supposed: Supposed::new(declarations, watch),
            site_rule: SiteRule::default(),
            clause: Vec::new(),
        }
    }

    /// Reads `L1 L2 ... 0 RULE ...`, and returns the clause if it is true of the rival.
    pub(crate) fn admit(&mut self, words: &mut Words) -> Result<&[Literal]> {
        self.clause.clear();
        loop {
            match words.number()? {
                0 => break,
                number => self.clause.push(self.supposed.declarations.literal(number)?),
            }
        }
        self.supposed.falsify(&self.clause);
        let rule = words.word()?;
        let justified = self.apply(rule, words).and_then(|()| words.end());
        justified.map_err(|fault| fault.at(format_args!("rule `{rule}`")))?;
        Ok(&self.clause)
    }

    fn apply(&mut self, rule: &str, words: &mut Words) -> Result<()> {
        let supposed = &self.supposed;
        let declarations = supposed.declarations;
        match rule {
            "site" => self.site_rule.justify(words.word()?, supposed),
            "term" => term::justify(declarations.node(words.word()?)?, supposed),
            "sum" => sum::justify(declarations.node(words.word()?)?, supposed),
            "budget" => budget::justify(declarations.node(words.word()?)?, supposed),
            "count" => count::justify(words.word()?, supposed),
            _ => self.own_rules.justify(rule, words, supposed),
        }
    }
}
