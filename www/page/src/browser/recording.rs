//! Pictures and clips of a canvas.
//!
//! A clip's frames carry their own times, so it is the same however slowly they were drawn.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Function, Object, Promise, Reflect, Uint8Array};
use serde::Serialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, HtmlCanvasElement};
use webm_iterable::WebmWriter;
use webm_iterable::matroska_spec::{Master, MatroskaSpec as Tag, SimpleBlock};

const BITS_PER_SECOND: u32 = 6_000_000;
const TRACK: u64 = 1;

// web-sys has these only among its unstable bindings.
#[wasm_bindgen]
extern "C" {
    type VideoEncoder;
    #[wasm_bindgen(constructor, catch)]
    fn new(callbacks: &Object) -> Result<VideoEncoder, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn configure(this: &VideoEncoder, options: &JsValue) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    fn encode(this: &VideoEncoder, frame: &VideoFrame) -> Result<(), JsValue>;
    #[wasm_bindgen(method)]
    fn flush(this: &VideoEncoder) -> Promise;
    #[wasm_bindgen(method, catch)]
    fn close(this: &VideoEncoder) -> Result<(), JsValue>;

    type VideoFrame;
    #[wasm_bindgen(constructor, catch)]
    fn new(canvas: &HtmlCanvasElement, options: &JsValue) -> Result<VideoFrame, JsValue>;
    #[wasm_bindgen(method)]
    fn close(this: &VideoFrame);

    type EncodedVideoChunk;
    #[wasm_bindgen(method, getter, js_name = byteLength)]
    fn byte_length(this: &EncodedVideoChunk) -> usize;
    #[wasm_bindgen(method, getter, js_name = type)]
    fn kind(this: &EncodedVideoChunk) -> String;
    #[wasm_bindgen(method, js_name = copyTo)]
    fn copy_to(this: &EncodedVideoChunk, bytes: &mut [u8]);
}

pub async fn png(canvas: &HtmlCanvasElement) -> Option<Vec<u8>> {
    // A canvas that cannot be read never calls back, so that failure is turned into a rejection.
    let promise = Promise::new(&mut |done, fail| {
        _ = canvas.to_blob(&done).map_err(|error| fail.call1(&fail, &error))
    });
    let blob: Blob = JsFuture::from(promise).await.ok()?.dyn_into().ok()?;
    Some(Uint8Array::new(&JsFuture::from(blob.array_buffer()).await.ok()?).to_vec())
}

/// A clip that is being recorded.
pub struct Clip {
    encoder: VideoEncoder,
    size: [u32; 2],
    frame_ms: u32,
    frames: u32,
    chunks: Rc<RefCell<Vec<EncodedVideoChunk>>>,
}

impl Clip {
    /// It has the canvas's present size.
    pub fn start(canvas: &HtmlCanvasElement, frame_ms: u32) -> Option<Self> {
        let (chunks, callbacks) = (Rc::new(RefCell::new(Vec::new())), Object::new());
        let encoded = Rc::clone(&chunks);
        let output = Closure::<dyn Fn(_)>::new(move |chunk: EncodedVideoChunk| {
            encoded.borrow_mut().push(chunk)
        });
        Reflect::set(&callbacks, &"output".into(), &output.into_js_value()).ok()?;
        // An error also fails the next call, which is where it is dealt with.
        let ignore: Function = Closure::<dyn Fn()>::new(|| ()).into_js_value().unchecked_into();
        Reflect::set(&callbacks, &"error".into(), &ignore).ok()?;

        let (encoder, size) =
            (VideoEncoder::new(&callbacks).ok()?, [canvas.width(), canvas.height()]);
        let format = json!({"codec": "vp8", "width": size[0], "height": size[1], "bitrate": BITS_PER_SECOND});
        encoder.configure(&options(&format)?).ok()?;
        Some(Self { encoder, size, frame_ms, frames: 0, chunks })
    }

    pub fn add(&mut self, canvas: &HtmlCanvasElement) -> Option<()> {
        let micros = self.frame_ms * 1000;
        let times = options(&json!({"timestamp": self.frames * micros, "duration": micros}))?;
        let frame = VideoFrame::new(canvas, &times).ok()?;
        let result = self.encoder.encode(&frame);
        frame.close();
        self.frames += 1;
        result.ok()
    }

    /// The WebM file. All of it is one cluster, which holds up to 32 s.
    pub async fn finish(self) -> Option<Vec<u8>> {
        JsFuture::from(self.encoder.flush()).await.ok()?;
        self.encoder.close().ok()?;
        let blocks =
            (0..).step_by(self.frame_ms as usize).zip(self.chunks.take()).map(|(at_ms, chunk)| {
                let mut bytes = vec![0; chunk.byte_length()];
                chunk.copy_to(&mut bytes);
                SimpleBlock::new_uncheked(
                    &bytes,
                    TRACK,
                    at_ms,
                    false,
                    None,
                    false,
                    chunk.kind() == "key",
                )
                .into()
            });
        let [width, height] = self.size.map(u64::from);
        let video =
            Tag::Video(Master::Full(vec![Tag::PixelWidth(width), Tag::PixelHeight(height)]));
        let track = vec![
            Tag::TrackNumber(TRACK),
            Tag::TrackUID(TRACK),
            Tag::TrackType(1),
            Tag::CodecID("V_VP8".into()),
            video,
        ];
        let length = Tag::Duration((self.frames * self.frame_ms).into());
        let segment = vec![
            Tag::Info(Master::Full(vec![Tag::TimestampScale(1_000_000), length])),
            Tag::Tracks(Master::Full(vec![Tag::TrackEntry(Master::Full(track))])),
            Tag::Cluster(Master::Full([Tag::Timestamp(0)].into_iter().chain(blocks).collect())),
        ];
        let mut file = WebmWriter::new(Vec::new());
        file.write(&Tag::Ebml(Master::Full(vec![Tag::DocType("webm".into())]))).ok()?;
        file.write(&Tag::Segment(Master::Full(segment))).ok()?;
        file.into_inner().ok()
    }
}

fn options(json: &Value) -> Option<JsValue> {
    json.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).ok()
}
