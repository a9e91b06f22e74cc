//! Finds the traits that a method call may need, and the imports that bring them into scope.

use super::index::{Id, Index, Kind};
use crate::bundle::syntax::item::{items, ItemKind};
use std::collections::HashMap;

/// Common names in std that are no traits. Any other could be one, and act without being named.
const STD_TYPES: &str = "Arc BTreeMap BTreeSet BinaryHeap BufReader BufWriter Cell Cow Duration Entry ErrorKind \
    ExitCode Formatter HashMap HashSet Instant Mutex Ordering PhantomData Range RangeInclusive Rc RefCell Reverse \
    TypeId VecDeque Wrapping";

/// The name of a trait's member, or `None` for members whose names are unknown.
pub type Member<'a> = Option<&'a str>;

#[derive(Default)]
pub struct Traits<'a> {
    /// The nodes of a module that bring a trait with this member into scope.
    providers: HashMap<(Id, Member<'a>), Vec<Id>>,
    /// The modules whose providers of this member may be visible in another module.
    sharing_modules: HashMap<Member<'a>, Vec<Id>>,
}

impl<'a> Traits<'a> {
    pub fn of(index: &Index<'a>) -> Self {
        let mut traits = Self::default();
        for (id, node) in index.nodes.iter().enumerate() {
            for member in members_provided(index, id) {
                let providers = traits.providers.entry((node.module, member));
                providers.or_default().push(id);
                if index.is_shared(id) {
                    let modules = traits.sharing_modules.entry(member);
                    modules.or_default().push(node.module);
                }
            }
        }
        traits
    }

    /// Gives the traits and imports that have to stay if code in `module` uses this member.
    pub fn needed_for(&self, index: &Index, module: Id, member: Member<'a>) -> Vec<Id> {
        let goals = self.sharing_modules.get(&member).into_iter().flatten();
        let mut needed = Vec::new();
        for visit in index.through_globs(module, module, goals.copied()) {
            let providers = self.providers.get(&(visit.source, member));
            for &id in providers.into_iter().flatten() {
                if index.is_visible(id, visit.viewer) {
                    needed.extend(&visit.route);
                    needed.push(id);
                }
            }
        }
        needed
    }
}

/// Gives the members of the traits that a node brings into scope.
fn members_provided<'a>(index: &Index<'a>, id: Id) -> Vec<Member<'a>> {
    let members = |&id: &Id| match index.item(id) {
        Some((item, _)) if item.kind == ItemKind::Trait => items(item.body())
            .map(|member| (member.kind == ItemKind::Named).then(|| member.name()))
            .map(|name| name.filter(|name| name.is_ascii()))
            .collect(),
        _ if index.makes(id, "trait") || index.makes(id, "use") => vec![None],
        _ => Vec::new(),
    };
    let Kind::Import { path, targets } = &index.nodes[id].kind else {
        return members(&id);
    };
    let name = path.last().copied().unwrap_or_default();
    let may_be_trait = name.starts_with(char::is_uppercase)
        && !name.contains('_')
        && !STD_TYPES.split(' ').any(|known| known == name);
    match targets.iter().any(|&target| index.is_foreign(target)) {
        true if index.is_glob(id) || may_be_trait => vec![None],
        _ if index.is_glob(id) => Vec::new(),
        _ => targets.iter().flat_map(members).collect(),
    }
}
