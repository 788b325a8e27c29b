//! A trained model, and what it tells about itself.

use std::sync::Arc;

use mnet_graph::sparse::column_counts;
use mnet_graph::{Dataset, Inputs, Labels, Summary, Term};
use mnet_interrupt::Progress;
use mnet_solver::{Fitted, HeldOutAccuracy, Networks, Problem, Settings, Training, Weights};
use mnet_store::Provenance;
use mnet_tabular::{Cells, Table, counted};
use serde_json::Value;

use crate::error::Error;
use crate::weight_notes;
use mnet_graph::{ProteinId, TermId};

/// Networks, labels, names and what one method learned from them. A [`Predictor`](crate::Predictor) scores with it.
#[derive(Debug)]
pub struct Model {
    pub(crate) dataset: Dataset,
    /// As they were asked for. `fitted` has each aspect's, with any parameter that was chosen.
    pub(crate) settings: Settings,
    pub(crate) fitted: Arc<Fitted>,
    pub(crate) provenance: Provenance,
    /// Whether it was fitted anew when its file was opened.
    pub(crate) is_refitted: bool,
    /// The names of the sequences that were added after it was fitted.
    pub(crate) new_names: Vec<String>,
}

impl Model {
    /// Fits one method to all the labels of each aspect. Without any, the model serves [gene lists](crate::query) alone.
    pub fn train(dataset: Dataset, settings: &Settings, progress: &dyn Progress) -> Result<Self, Error> {
        dataset.check().map_err(|why| Error::InvalidDataset(why.to_string()))?;
        crate::method_needs::check(settings.method(), &dataset)?;
        progress.begin("training", dataset.aspects.len() as u64);
        let problem = Problem::new(&Networks::of(&dataset), &dataset);
        let fitted = Fitted::fit(&problem, settings, progress)?;
        let provenance =
            Provenance { mnet_version: env!("CARGO_PKG_VERSION").into(), ..Provenance::default() };
        Ok(Self {
            dataset,
            settings: *settings,
            fitted: fitted.into(),
            provenance,
            is_refitted: false,
            new_names: Vec::new(),
        })
    }

    /// Records how the data set was loaded: the settings, the files' names and hashes, and the ontology's release.
    pub fn with_provenance(self, inputs: &Inputs, loaded: &Summary) -> Result<Self, Error> {
        let inputs = &loaded.members.map_or(inputs.clone(), |members| inputs.clone().or_members(members));
        let mut settings = serde_json::to_value(inputs).unwrap_or_default();
        if let Value::Object(settings) = &mut settings {
            // The files are listed by name alone, since a model is passed around.
            let paths: Vec<Value> = inputs.paths().map(|path| path.to_string_lossy().into()).collect();
            let names_file = |value: &Value| paths.contains(value.get(0).unwrap_or(value));
            let is_empty = |value: &Value| ["null", "[]", "{}", "false"].contains(&&*value.to_string());
            settings.retain(|_, value| !names_file(value) && !is_empty(value));
        }
        let ontology_release = loaded.ontology_release.clone();
        Ok(Self {
            provenance: Provenance { ontology_release, ..Provenance::new(settings, &loaded.files)? },
            ..self
        })
    }

    /// All that it was trained on.
    pub fn dataset(&self) -> &Dataset {
        &self.dataset
    }

    /// For each of the data set's aspects, with any parameter that was chosen on its training proteins.
    pub fn settings(&self) -> &[Settings] {
        self.fitted.settings()
    }

    /// The networks' weights for the aspect at that place, if there is one and the method weighs networks.
    pub fn weights(&self, aspect: usize) -> Option<&Weights> {
        self.dataset.aspects.get(aspect).and_then(|_| self.fitted.weights(aspect))
    }

    /// Whether a score is the chance that the protein has the term.
    pub fn gives_probabilities(&self) -> bool {
        self.fitted.gives_probabilities()
    }

    /// What the aspect at that place was learned from and how well, if the method tests itself.
    pub fn training(&self, aspect: usize) -> Option<Training> {
        self.dataset.aspects.get(aspect).and_then(|_| self.fitted.training(aspect))
    }

    /// The held-out accuracy in each aspect, or why there is none, a sentence each.
    pub fn accuracy(&self) -> Vec<String> {
        let sentence = |(at, labels): (usize, &Labels)| {
            let Training { labelled, is_from_references, held_out } = self.training(at)?;
            let own = counted(labelled, "labelled protein");
            let whose = if is_from_references { "reference proteins" } else { "proteins" };
            let measured = held_out.map(|HeldOutAccuracy { proteins, fmax, frequency_fmax }| {
                let warning = if fmax < 1.05 * frequency_fmax { ". It has learned next to nothing" } else { "" };
                format!("Fmax {fmax:.2} on {proteins} held-out {whose}, where guessing by frequency gets {frequency_fmax:.2}{warning}")
            });
            let sentence = match (is_from_references, measured) {
                (false, Some(measured)) => measured,
                (true, Some(measured)) => format!("learned from the references, with {own} of its own: {measured}"),
                (false, None) => format!("too few labels to learn from or to test on, with {own}; its probabilities are rough guesses"),
                (true, None) => "too few labels to learn from or to test on, even in the references; its probabilities are rough guesses".into(),
            };
            Some(format!("{}: {sentence}", labels.aspect))
        };
        self.dataset.aspects.iter().enumerate().filter_map(sentence).collect()
    }

    /// What it was made from.
    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    /// What a user should know before trusting it, a sentence each.
    pub fn notes(&self) -> Vec<String> {
        let names: Vec<&str> = self.dataset.networks.iter().map(|network| network.name.as_str()).collect();
        let weights =
            || self.dataset.aspects.iter().enumerate().filter_map(|(at, it)| Some((it, self.weights(at)?)));
        let notes = weights().filter_map(|(labels, weights)| {
            Some(format!("{}: {}", labels.aspect, weight_notes::caution(weights, &names)?))
        });
        let copies = weights().find_map(|(_, weights)| weight_notes::near_copies(weights, &names));
        let unlabelled =
            "Without annotations this model ranks gene lists and gives gene vectors, but cannot predict.";
        let unlabelled = self.dataset.aspects.is_empty().then(|| unlabelled.into());
        self.refit_note().into_iter().chain(unlabelled).chain(copies).chain(notes).collect()
    }

    /// Says so if the model was fitted anew when its file was opened.
    pub fn refit_note(&self) -> Option<String> {
        let note = "This mnet-plus model is of format 1, so it was refitted from its stored networks and labels, and \
            its scores may differ from the earlier ones. Train it again to spare that wait.";
        self.is_refitted.then(|| note.into())
    }

    /// `protein`, `symbol`.
    pub fn proteins_table(&self) -> Table {
        let proteins = &self.dataset.proteins;
        Table::default().with("protein", &proteins.ids).with("symbol", &proteins.symbols)
    }

    /// `term`, `aspect`, `term_name`, and `members`, the term's number of training proteins.
    pub fn terms_table(&self) -> Table {
        let aspects = self.dataset.aspects.iter();
        let terms = aspects.clone().flat_map(|labels| labels.terms.iter().map(move |term| (labels, term)));
        Table::default()
            .with("term", terms.clone().map(|(_, term)| &term.id))
            .with("aspect", terms.clone().map(|(labels, _)| &labels.aspect))
            .with("term_name", terms.map(|(_, term)| &term.name))
            .with("members", aspects.flat_map(|labels| column_counts(&labels.members)))
    }

    /// `protein`, `term`, `aspect`: the training labels, with those that the ontology implies.
    pub fn labels_table(&self) -> Table {
        let labels = self.dataset.aspects.iter().enumerate().flat_map(|(aspect, labels)| {
            labels
                .members
                .iter()
                .map(move |(_, (at, term))| (ProteinId(at), TermId { aspect, term: term as usize }))
        });
        let (proteins, terms): (Vec<ProteinId>, Vec<TermId>) = labels.unzip();
        let ([protein, _], [term, aspect, _]) = (self.protein_cells(&proteins), self.term_cells(&terms));
        Table::default().with_cells("protein", protein).with_cells("term", term).with_cells("aspect", aspect)
    }

    /// `aspect`, `network`, `weight`. It is empty for a method that does not weigh networks.
    pub fn weights_table(&self) -> Table {
        let rows = self.dataset.aspects.iter().enumerate().flat_map(|(at, labels)| {
            let weights = self.weights(at).into_iter().flat_map(|weights| &weights.values);
            self.dataset.networks.iter().zip(weights).map(move |(network, &weight)| (labels, network, weight))
        });
        Table::default()
            .with("aspect", rows.clone().map(|(labels, ..)| &labels.aspect))
            .with("network", rows.clone().map(|(_, network, _)| &network.name))
            .with("weight", rows.map(|(.., weight)| weight))
    }

    /// The identifiers and the symbols of `proteins`.
    pub(crate) fn protein_cells(&self, proteins: &[ProteinId]) -> [Cells; 2] {
        let known = &self.dataset.proteins;
        [&known.ids, &known.symbols]
            .map(|names| Cells::lookup(proteins.iter().map(|it| it.index()), |at| &names[at]))
    }

    /// The identifiers, aspects and names of `terms`.
    pub(crate) fn term_cells(&self, terms: &[TermId]) -> [Cells; 3] {
        let (aspects, count) = (&self.dataset.aspects, self.dataset.aspects.len());
        let keys = || terms.iter().map(|it| it.term * count + it.aspect);
        let term = |key: usize| -> &Term { &aspects[key % count].terms[key / count] };
        [
            Cells::lookup(keys(), |key| &term(key).id),
            Cells::lookup(terms.iter().map(|it| it.aspect), |at| &aspects[at].aspect),
            Cells::lookup(keys(), |key| &term(key).name),
        ]
    }
}
