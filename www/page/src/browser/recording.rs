//! Pictures and clips of a canvas.

use js_sys::{Promise, Uint8Array};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobEvent, HtmlCanvasElement, MediaRecorder};

pub async fn png(canvas: &HtmlCanvasElement) -> Option<Vec<u8>> {
    // A canvas that cannot be read never calls back, so that failure is turned into a rejection.
    let promise = Promise::new(&mut |done, fail| {
        _ = canvas.to_blob(&done).map_err(|error| fail.call1(&fail, &error))
    });
    bytes(&JsFuture::from(promise).await.ok()?.dyn_into().ok()?).await
}

/// A clip that is being recorded.
pub struct Clip(MediaRecorder);

impl Clip {
    pub fn start(canvas: &HtmlCanvasElement) -> Option<Self> {
        let recorder = MediaRecorder::new_with_media_stream(&canvas.capture_stream().ok()?).ok()?;
        recorder.start().ok().map(|()| Self(recorder))
    }

    /// The file, with the extension of the format that this browser records in.
    pub async fn finish(self) -> Option<(Vec<u8>, &'static str)> {
        let data = Promise::new(&mut |done, _| self.0.set_ondataavailable(Some(&done)));
        self.0.stop().ok()?;
        let blob = JsFuture::from(data).await.ok()?.dyn_into::<BlobEvent>().ok()?.data()?;
        Some((bytes(&blob).await?, if blob.type_().contains("mp4") { "mp4" } else { "webm" }))
    }
}

async fn bytes(blob: &Blob) -> Option<Vec<u8>> {
    Some(Uint8Array::new(&JsFuture::from(blob.array_buffer()).await.ok()?).to_vec())
}
