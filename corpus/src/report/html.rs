//! The dashboard: one file with its data, style and script.
//!
//! The script builds every element from data and never from markup. Each run's detail is compressed, and is unpacked
//! only when the run is opened, so that thousands of them cost little when the page loads.

use std::io::Write;

use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use rayon::prelude::*;

use super::{Report, detail};
use crate::results::Stored;

const HEAD: &str = include_str!("page/head.html");
const STYLE: &str = include_str!("page/style.css");
const SCRIPT: [&str; 8] = [
    include_str!("page/elements.js"),
    include_str!("page/view.js"),
    include_str!("page/charts.js"),
    include_str!("page/diff.js"),
    include_str!("page/overview.js"),
    include_str!("page/table.js"),
    include_str!("page/detail.js"),
    include_str!("page/main.js"),
];
/// Bytes of detail before compression: for all runs together, and the least and the most for one.
const ROOM: usize = 60 << 20;
const ROOM_OF_ONE: (usize, usize) = (8 << 10, 1 << 20);

/// `report` must be that of `stored`.
pub fn html(report: &Report, stored: &[Stored]) -> Result<String> {
    let room = (ROOM / stored.len().max(1)).clamp(ROOM_OF_ONE.0, ROOM_OF_ONE.1);
    let pack = |(place, stored): (usize, &Stored)| -> Result<String> {
        let mut packed = ZlibEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&serde_json::to_vec(&detail::of(stored, room))?)?;
        let text = BASE64_STANDARD.encode(packed.finish()?);
        Ok(format!("<script type=\"text/plain\" id=\"detail-{place}\">{text}</script>\n"))
    };
    let details = stored.par_iter().enumerate().map(pack).collect::<Result<String>>()?;
    // Inside a script, only `<` can start something that HTML reads.
    let data = serde_json::to_string(report)?.replace('<', "\\u003c");
    Ok(format!(
        "{HEAD}<style>\n{STYLE}</style>\n</head>\n<body>\n<noscript>This page needs JavaScript. \
         <code>portwright report</code> also writes Markdown.</noscript>\n\
         <script type=\"application/json\" id=\"report\">{data}</script>\n\
         <script>\n\"use strict\";\n{}</script>\n{details}</body>\n</html>\n",
        SCRIPT.concat()
    ))
}
