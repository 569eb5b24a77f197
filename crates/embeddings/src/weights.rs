//! A safetensors file, read a piece at a time. The `safetensors` crate wants all of it in memory, or mapped.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use half::{bf16, f16};
use ndarray::{Array1, Array2};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::Value;

const MAX_HEADER_BYTES: u64 = 16 << 20;

pub(crate) struct Weights {
    file: Mutex<File>,
    tensors: HashMap<String, Tensor>,
    /// Where the header ends, which the offsets count from.
    data_start: u64,
}

#[derive(Deserialize)]
struct Tensor {
    dtype: String,
    shape: Vec<usize>,
    data_offsets: Range<u64>,
}

impl Weights {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let mut file = File::open(path)?;
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let header_bytes = u64::from_le_bytes(length);
        ensure!(header_bytes <= MAX_HEADER_BYTES, "it is not in the safetensors format");
        let mut header = vec![0; header_bytes as usize];
        file.read_exact(&mut header)?;
        let mut entries: HashMap<String, Value> = serde_json::from_slice(&header)?;
        entries.remove("__metadata__");

        let data_start = 8 + header_bytes;
        let data_bytes = file.metadata()?.len().saturating_sub(data_start);
        let mut tensors = HashMap::new();
        for (name, entry) in entries {
            let tensor = Tensor::deserialize(entry)?;
            ensure!(tensor.data_offsets.end <= data_bytes, "it is cut short");
            tensors.insert(usual_name(&name), tensor);
        }
        Ok(Self { file: file.into(), tensors, data_start })
    }

    pub(crate) fn vector(&self, name: &str, length: usize) -> Result<Array1<f32>> {
        Ok(self.read(name, &[length], 0..length)?.into())
    }

    pub(crate) fn matrix(&self, name: &str, [rows, columns]: [usize; 2]) -> Result<Array2<f32>> {
        Ok(Array2::from_shape_vec((rows, columns), self.read(name, &[rows, columns], 0..rows)?)?)
    }

    pub(crate) fn row(&self, name: &str, shape: [usize; 2], row: usize) -> Result<Array1<f32>> {
        Ok(self.read(name, &shape, row..row + 1)?.into())
    }

    fn read(&self, name: &str, shape: &[usize], rows: Range<usize>) -> Result<Vec<f32>> {
        let tensor = self.tensors.get(name).with_context(|| format!("its weights lack {name}"))?;
        ensure!(tensor.shape == shape, "{name} has the shape {:?}, and config.json says {shape:?}", tensor.shape);
        ensure!(rows.start < rows.end && rows.end <= shape[0], "{name} has no row {}", rows.start);
        let Range { start, end } = tensor.data_offsets;
        let row_bytes = end.saturating_sub(start) / shape[0] as u64;
        let mut bytes = vec![0; row_bytes as usize * rows.len()];
        let mut file = self.file.lock();
        file.seek(SeekFrom::Start(self.data_start + start + row_bytes * rows.start as u64))?;
        file.read_exact(&mut bytes)?;

        let values = match tensor.dtype.as_str() {
            "F32" => decode(&bytes, f32::from_le_bytes),
            "F16" => decode(&bytes, |bytes| f16::from_le_bytes(bytes).to_f32()),
            "BF16" => decode(&bytes, |bytes| bf16::from_le_bytes(bytes).to_f32()),
            "F64" => decode(&bytes, |bytes| f64::from_le_bytes(bytes) as f32),
            other => bail!("{name} holds numbers of the type {other}, which is not supported"),
        };
        ensure!(values.len() / rows.len() == shape[1..].iter().product::<usize>(), "{name} does not fill its shape");
        Ok(values)
    }
}

fn decode<const N: usize>(bytes: &[u8], number: impl Fn([u8; N]) -> f32) -> Vec<f32> {
    bytes.as_chunks().0.iter().copied().map(number).collect()
}

/// A model saved with a head has a prefix on its names, and one that began in TensorFlow has Greek ones.
fn usual_name(name: &str) -> String {
    name.trim_start_matches("bert.").replace(".gamma", ".weight").replace(".beta", ".bias")
}
