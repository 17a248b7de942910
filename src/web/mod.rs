//! The interactive page.

pub(crate) fn serve(_: u16, _: bool, _: &crate::Interrupt) -> anyhow::Result<()> {
    anyhow::bail!("this build has no page")
}
