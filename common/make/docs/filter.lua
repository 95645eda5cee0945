-- Fits a Markdown page to the flat folder of rendered ones. MEDIUM is screen or paper.
local on_paper = os.getenv("MEDIUM") == "paper"

-- A link to another page follows it. One to a source file, or from paper, becomes its words.
function Link(link)
    if link.target:match("^%a+:") or link.target:match("^#") then
        return nil
    end
    local name, anchor = link.target:match("([^/]+)%.md(#?.*)$")
    if not name or on_paper or link.target:match("solutions/") then
        return link.content
    end
    link.target = name .. ".html" .. anchor
    return link
end

-- Paper cannot unfold a hint.
function RawBlock(block)
    if on_paper then
        block.text = block.text:gsub("<details>", '<div class="hint">'):gsub("</details>", "</div>")
    end
    return block
end

function Pandoc(page)
    page.meta.pagetitle = pandoc.utils.stringify(page.blocks[1])
    return page
end
