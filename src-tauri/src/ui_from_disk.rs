//! For work on the UI: with `HEXLOOM_UI_DIR` set, a debug build shows that folder instead of the embedded copy,
//! so a change needs no Rust build.

use std::borrow::Cow;
use std::path::PathBuf;

use tauri::utils::assets::{AssetKey, AssetsIter, CspHash};
use tauri::{Assets, Context, Wry};

pub(crate) fn if_asked(mut context: Context) -> Context {
    if let Some(folder) = std::env::var_os("HEXLOOM_UI_DIR") {
        context.set_assets(Box::new(Folder(folder.into())));
    }
    context
}

struct Folder(PathBuf);

impl Assets<Wry> for Folder {
    fn get(&self, key: &AssetKey) -> Option<Cow<'_, [u8]>> {
        let name = Some(key.as_ref().trim_start_matches('/')).filter(|name| !name.contains(".."))?;
        std::fs::read(self.0.join(name)).ok().map(Cow::Owned)
    }

    fn iter(&self) -> Box<AssetsIter<'_>> {
        Box::new(std::iter::empty())
    }

    fn csp_hashes(&self, _: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
        Box::new(std::iter::empty())
    }
}
