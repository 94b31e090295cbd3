//! Downloads a file to the player's device.

use js_sys::{Array, Uint8Array};
use tetris_app::context::effect::File;
use web_sys::{Blob, BlobPropertyBag, Url};

use super::dom::{self, el};

/// Offers a file as a download. No event tells when a download has been read, so its data is freed only at the next one.
pub fn offer(File { name, media_type, bytes }: &File) -> Option<()> {
    let link = dom::root().try_find("#download").unwrap_or_else(|| el("body").add("a"));
    _ = Url::revoke_object_url(&link.attr("href"));
    let kind = BlobPropertyBag::new();
    kind.set_type(media_type);
    let blob =
        Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(&bytes[..])), &kind)
            .ok()?;
    link.show(false)
        .set("id", "download")
        .set("download", name)
        .set("href", &Url::create_object_url_with_blob(&blob).ok()?)
        .click();
    Some(())
}
