//! Charts as SVG. They hold only numbers and dates, and the page's style sheet replaces each of these colours.

use anyhow::Result;
use evidence::CallRecord;
use jiff::civil::Date;
use plotters::chart::MeshStyle;
use plotters::coord::ranged1d::ValueFormatter;
use plotters::prelude::*;

const HEIGHT: u32 = 190;
const SERIES: [RGBColor; 4] = [BLUE, GREEN, YELLOW, MAGENTA];
const FAILURE: RGBColor = RED;
const GRID: RGBColor = CYAN;
const FONT: (&str, u32) = ("sans-serif", 14);

fn drawn(width: u32, draw: impl FnOnce(&mut ChartBuilder<SVGBackend>) -> Result<()>) -> Result<String> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (width.clamp(240, 2000), HEIGHT)).into_drawing_area();
    draw(ChartBuilder::on(&area).margin(10).x_label_area_size(22).y_label_area_size(44))?;
    area.present()?;
    drop(area);
    Ok(svg)
}

fn grid<'m, 'a, 'b, 's, X, Y>(
    mesh: &'m mut MeshStyle<'a, 'b, X, Y, SVGBackend<'s>>,
    width: u32,
) -> &'m mut MeshStyle<'a, 'b, X, Y, SVGBackend<'s>>
where
    X: Ranged + ValueFormatter<X::ValueType>,
    Y: Ranged + ValueFormatter<Y::ValueType>,
{
    // Asked for no light lines at all, plotters never returns on an axis of whole numbers.
    mesh.disable_x_mesh().max_light_lines(1).light_line_style(TRANSPARENT);
    mesh.bold_line_style(GRID).axis_style(GRID).label_style(FONT).x_labels((width / 70).max(2) as usize)
}

/// A bar for each date, with the first of `parts` at its foot.
pub(crate) fn stacked(dates: &[Date], parts: &[Vec<u32>], width: u32) -> Result<String> {
    let height_up_to = |last| (0..dates.len()).map(|day| parts[..=last].iter().map(|part| part[day]).sum()).collect();
    let series: Vec<Vec<u32>> = (0..parts.len()).map(height_up_to).collect();
    let (days, top) = (dates.len() as u32, series.iter().flatten().copied().max().unwrap_or_default().max(4));
    let date = |day: &SegmentValue<u32>| match day {
        SegmentValue::CenterOf(day) => {
            dates.get(*day as usize).map(|date| date.strftime("%m-%d").to_string()).unwrap_or_default()
        }
        _ => String::new(),
    };
    let count = |count: &u32| if *count >= 10_000 { format!("{}k", count / 1000) } else { count.to_string() };
    drawn(width, |builder| {
        let mut chart = builder.build_cartesian_2d((0..days.saturating_sub(1)).into_segmented(), 0..top + top / 10)?;
        grid(&mut chart.configure_mesh(), width)
            .y_labels(5)
            .x_label_formatter(&date)
            .y_label_formatter(&count)
            .draw()?;
        for (values, colour) in series.iter().zip(SERIES).rev() {
            chart.draw_series(
                Histogram::vertical(&chart)
                    .style(colour.filled())
                    .margin(width / days.max(1) / 6)
                    .data((0..).zip(values.iter().copied())),
            )?;
        }
        Ok(())
    })
}

/// The failure estimate after each call, with a dot for each failure.
pub(crate) fn estimate(calls: &[CallRecord], width: u32) -> Result<String> {
    let (first, last) = (calls.first().map_or(0, |call| call.number), calls.last().map_or(0, |call| call.number));
    drawn(width, |builder| {
        let mut chart = builder.build_cartesian_2d(first..last.max(first + 1), 0.0..1.0)?;
        grid(&mut chart.configure_mesh(), width).y_labels(3).draw()?;
        chart.draw_series(LineSeries::new(
            calls.iter().map(|call| (call.number, call.p_hat)),
            SERIES[0].stroke_width(2),
        ))?;
        let failures = calls.iter().filter(|call| call.error.is_some());
        chart.draw_series(failures.map(|call| Circle::new((call.number, call.p_hat), 4, FAILURE.filled())))?;
        Ok(())
    })
}
