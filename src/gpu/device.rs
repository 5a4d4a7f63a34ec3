//! Opening a GPU, compiling the shader for it, and sending it slices.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

use wgpu::BufferUsages as Use;

use super::layout::{
    COUNT_THREADS, Capacity, Constants, Layout, RESULT_BYTES, SLICE_BYTES, THREADS,
};
use super::scope::MAX_CARDS;
use crate::{Error, ErrorKind};

const HARDWARE: Capacity =
    Capacity { slice_games: 1 << 22, workgroups: 4096, games_each: u32::MAX, most_laid: 65_000 };
/// Mesa's software driver ends all loops once a thread has been round 65,535 of them.
const SOFTWARE: Capacity =
    Capacity { slice_games: 1 << 16, workgroups: 1 << 10, games_each: 2, most_laid: 1000 };
const COUNT_WORKGROUPS: u32 = 512;
/// Dispatches are limited in each dimension, so the deals' workgroups go in rows.
const DEAL_ROW: u32 = 64;
/// A sweep over very many rules starts again with no compiled shaders after this many.
const MOST_COMPILED: usize = 256;
const POLL_INTERVAL: Duration = Duration::from_micros(200);

type Passes = [wgpu::ComputePipeline; 3];

pub(crate) struct Gpu {
    name: String,
    pub(super) capacity: Capacity,
    pub(super) device: wgpu::Device,
    queue: wgpu::Queue,
    shader: wgpu::ShaderModule,
    bindings: wgpu::BindGroupLayout,
    compiled: HashMap<Constants, Passes>,
    /// The first thing that went wrong. wgpu reports it here, and would otherwise panic.
    fault: Arc<OnceLock<String>>,
}

/// The compiled shader and the buffers of one batch. Slices run in order, so they share these.
pub(super) struct Job {
    passes: Passes,
    slice: wgpu::Buffer,
    output: wgpu::Buffer,
    bound: wgpu::BindGroup,
}

/// Where a slice's output will arrive.
pub(super) struct Pending {
    copy: wgpu::Buffer,
    mapped: mpsc::Receiver<Result<(), wgpu::BufferAsyncError>>,
}

fn not_opened(cause: impl Display) -> Error {
    Error::new(ErrorKind::System, format!("no GPU adapter could be opened: {cause}"))
}

impl Gpu {
    pub fn open() -> Result<Self, Error> {
        if wgpu::Instance::enabled_backend_features().is_empty() {
            return Err(not_opened("this platform has no Vulkan, Metal or DirectX 12"));
        }
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor {
                flags: wgpu::InstanceFlags::empty(),
                ..wgpu::InstanceDescriptor::new_without_display_handle()
            }
            .with_env(),
        );
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(not_opened)?;
        let (info, limits) = (adapter.get_info(), adapter.limits());
        let is_software = info.device_type == wgpu::DeviceType::Cpu;
        let mut capacity = if is_software { SOFTWARE } else { HARDWARE };
        let most_bytes = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        capacity.slice_games =
            (most_bytes / MAX_CARDS as u64).min(capacity.slice_games.into()) as u32;

        let wanted = wgpu::DeviceDescriptor { required_limits: limits, ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wanted)).map_err(not_opened)?;
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, why| {
            _ = on_loss.set(format!("the device was lost. {why}"))
        });
        let kind = if is_software { ", in software" } else { "" };
        Ok(Self {
            name: format!("{} ({:?}{kind})", info.name, info.backend),
            capacity,
            shader: shader(&device),
            bindings: bindings(&device),
            device,
            queue,
            compiled: HashMap::new(),
            fault,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn failed(&self, cause: impl Display) -> Error {
        let cause = self.fault.get().cloned().unwrap_or_else(|| cause.to_string());
        Error::new(ErrorKind::System, format!("the GPU `{}` failed: {}", self.name, cause.trim()))
    }

    /// Readies the GPU for slices of up to `games` games.
    pub(super) fn job(&mut self, constants: Constants, layout: Layout, games: u32) -> Job {
        if self.compiled.len() == MOST_COMPILED {
            self.compiled.clear();
        }
        let passes =
            self.compiled.get(&constants).cloned().unwrap_or_else(|| self.compile(constants));
        self.compiled.insert(constants, passes.clone());
        let usage = Use::STORAGE | Use::COPY_SRC | Use::COPY_DST;
        let [deals, results] =
            [layout.deal_bytes, RESULT_BYTES].map(|bytes| bytes * u64::from(games));
        let buffers =
            [SLICE_BYTES, deals, results, layout.output_bytes].map(|size| self.buffer(size, usage));
        let entries = (0..).zip(&buffers);
        let entries = entries.map(|(binding, it)| wgpu::BindGroupEntry {
            binding,
            resource: it.as_entire_binding(),
        });
        let bound = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.bindings,
            entries: &entries.collect::<Vec<_>>(),
        });
        let [slice, _, _, output] = buffers;
        Job { passes, slice, output, bound }
    }

    fn compile(&self, constants: Constants) -> Passes {
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&self.bindings)],
            ..Default::default()
        });
        ["deal", "play", "count"].map(|pass| {
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(pass),
                layout: Some(&layout),
                module: &self.shader,
                entry_point: Some(pass),
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &constants.map(|(name, value)| (name, value.into())),
                    zero_initialize_workgroup_memory: false,
                },
                cache: None,
            })
        })
    }

    fn buffer(&self, size: u64, usage: Use) -> wgpu::Buffer {
        let buffer = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.device.create_buffer(&buffer)
    }

    /// Starts a slice of `games` games, and does not wait for it.
    pub(super) fn send(&self, job: &Job, slice: &[u32], games: u32) -> Pending {
        self.queue.write_buffer(&job.slice, 0, bytemuck::cast_slice(slice));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.clear_buffer(&job.output, 0, None);
        let groups = games.div_ceil(THREADS);
        let workgroups = [
            (groups.min(DEAL_ROW), groups.div_ceil(DEAL_ROW)),
            (groups.min(self.capacity.workgroups), 1),
            (games.div_ceil(16 * COUNT_THREADS).min(COUNT_WORKGROUPS), 1),
        ];
        for (pipeline, (across, down)) in job.passes.iter().zip(workgroups) {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &job.bound, &[]);
            pass.dispatch_workgroups(across, down, 1);
        }
        let copy = self.buffer(job.output.size(), Use::MAP_READ | Use::COPY_DST);
        encoder.copy_buffer_to_buffer(&job.output, 0, &copy, 0, None);
        self.queue.submit([encoder.finish()]);
        let (done, mapped) = mpsc::channel();
        copy.map_async(wgpu::MapMode::Read, .., move |result| _ = done.send(result));
        Pending { copy, mapped }
    }

    /// A slice's output, unless it is not ready within a moment.
    pub(super) fn receive(&self, pending: &Pending) -> Result<Option<Vec<u32>>, Error> {
        // The device's own `poll` panics when it is lost.
        if let Some(core) = self.device.as_core() {
            core.poll(wgpu::wgt::PollType::Poll).map_err(|cause| self.failed(cause))?;
        }
        let mapped = pending.mapped.recv_timeout(POLL_INTERVAL);
        if let Some(fault) = self.fault.get() {
            return Err(self.failed(fault));
        } else if mapped == Err(mpsc::RecvTimeoutError::Timeout) {
            return Ok(None);
        }
        mapped.map_err(|cause| self.failed(cause))?.map_err(|cause| self.failed(cause))?;
        let bytes = pending.copy.get_mapped_range(..).map_err(|cause| self.failed(cause))?;
        Ok(Some(bytemuck::pod_collect_to_vec(&bytes)))
    }
}

/// wgpu would add a 64-bit counter to every loop, which also keeps drivers from unrolling them.
#[allow(unsafe_code)]
fn shader(device: &wgpu::Device) -> wgpu::ShaderModule {
    let checks = wgpu::ShaderRuntimeChecks { force_loop_bounding: false, ..Default::default() };
    // SAFETY: indices are still checked, and every loop of the shader ends: each counts up to a number
    // of cards or games, or waits for a random word that 4,095 in 4,096 are.
    unsafe { device.create_shader_module_trusted(wgpu::include_wgsl!("kernel.wgsl"), checks) }
}

fn bindings(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let entries = [0, 1, 2, 3].map(|binding| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only: binding == 0 },
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        count: None,
    });
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}
